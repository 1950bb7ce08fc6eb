channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - patchelf
  - pyelftools
  - wheel
