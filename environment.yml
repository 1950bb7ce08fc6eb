name: journeyman
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc_linux-64=14
  - gxx_linux-64=14
  - sysroot_linux-64=2.28 # later ones need a newer glibc and an x86-64-v2 processor
  - cmake
  - ninja
  - ccache
  - clang-tools=22
  - clang-22 # for the sanitizers and the fuzzer, and the built-in headers that clang-tidy reads
  - libboost-devel
  - libtorch>=2.10=cpu_mkl*
  - libhwy
  - libsqlite
  - fmt
  - icu
  - nlohmann_json
  - indicators
  - tomlplusplus=3.3 # host/experiment/plans/toml_value.cpp mends two of its faults
  - openmpi
  - plotly # only its copy of Plotly.js, which reports hold
  - nanoflann
  - gtest
  - gmock
  - benchmark
