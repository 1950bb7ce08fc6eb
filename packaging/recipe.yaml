# rattler-build build --recipe packaging/recipe.yaml --channel conda-forge
package:
  name: journeyman
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  skip: not linux64
  script:
    - cmake -S . -B build-package -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release
      -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_PREFIX_PATH=$PREFIX -DJOURNEYMAN_TESTS=OFF -DJOURNEYMAN_CUDA=OFF
      -DPython_EXECUTABLE=$PYTHON
    - cmake --build build-package --parallel $CPU_COUNT
    - cmake --install build-package

# Each library says what it needs at run time.
requirements:
  build:
    - gcc_linux-64 14.*
    - gxx_linux-64 14.*
    - sysroot_linux-64 2.28.*
    - cmake
    - ninja
    - openjdk 21.*
  host:
    - libboost-devel
    - libtorch >=2.10 cpu_mkl*
    - libhwy
    - libsqlite
    - fmt
    - icu
    - nlohmann_json
    - indicators
    - toml11 4.*
    - openmpi
    - plotly
    - nanoflann
    - python 3.13.*
    - nanobind 2.*
  run:
    - numpy >=1.26
    - pandas >=2

tests:
  - script:
      - journeyman --version
      - journeyman plugins check --all
      - python -c "import journeyman as jm; print(jm.solve(jm.generate('tsp', 20), steps=100))"
      - $PREFIX/share/journeyman/demo.sh $PREFIX/bin/journeyman demo --steps 1000 --seeds 1

about:
  summary: A solver platform in which search strategies are learned
  license: MIT
  license_file: LICENSE
