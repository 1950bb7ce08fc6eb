# Defines the target `libtorch`, and sets TORCH_CUDA_LIBRARY if that can use a GPU. LibTorch's own
# CMake package changes global compiler flags and looks for CUDA, MKL and Protobuf, so its files are
# found directly.

set(JOURNEYMAN_PYTHON "" CACHE STRING
    "A Python whose PyTorch to build against; otherwise LibTorch comes from CMAKE_PREFIX_PATH")

if(JOURNEYMAN_PYTHON)
    execute_process(
        COMMAND ${JOURNEYMAN_PYTHON} -c
            "import sys, torch; print(torch.__path__[0], sys.prefix, torch.compiled_with_cxx11_abi(), sep=';')"
        OUTPUT_VARIABLE torch_roots OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE torch_failure)
    if(torch_failure)
        message(FATAL_ERROR "'${JOURNEYMAN_PYTHON}' cannot import torch")
    endif()
    list(POP_BACK torch_roots torch_has_current_abi)
    if(NOT torch_has_current_abi)
        message(FATAL_ERROR "That PyTorch has the old C++ ABI; version 2.7 and later have the new")
    endif()
    set(torch_places PATHS ${torch_roots} PATH_SUFFIXES include lib NO_DEFAULT_PATH)
endif()

find_path(torch_headers ATen/core/Tensor.h ${torch_places} NO_CACHE REQUIRED)
find_library(torch_cpu_library torch_cpu ${torch_places} NO_CACHE REQUIRED)
# Conda links it into the Python package, and it finds what it needs only from its true folder.
file(REAL_PATH ${torch_cpu_library} torch_cpu_library)
cmake_path(GET torch_cpu_library PARENT_PATH torch_libraries)
find_library(torch_c10_library c10 PATHS ${torch_libraries} NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_library(TORCH_CUDA_LIBRARY torch_cuda PATHS ${torch_libraries} NO_DEFAULT_PATH NO_CACHE)

add_library(libtorch INTERFACE)
target_link_libraries(libtorch INTERFACE ${torch_cpu_library} ${torch_c10_library})
if(TORCH_CUDA_LIBRARY)
    # Nothing calls it by name: loading it registers the GPU's operators.
    target_link_libraries(libtorch INTERFACE
        "-Wl,--push-state,--no-as-needed" ${TORCH_CUDA_LIBRARY} "-Wl,--pop-state")
endif()

if(JOURNEYMAN_PYTHON)
    # Its headers must hide those of any other LibTorch, but its copy of fmt must not hide ours.
    set(torch_view ${CMAKE_BINARY_DIR}/torch_headers)
    file(REMOVE_RECURSE ${torch_view})
    file(MAKE_DIRECTORY ${torch_view})
    foreach(folder ATen c10 torch)
        file(CREATE_LINK ${torch_headers}/${folder} ${torch_view}/${folder} SYMBOLIC)
    endforeach()
    include_directories(BEFORE SYSTEM ${torch_view})
    # Its libraries must likewise be found before the environment's.
    target_link_options(libtorch INTERFACE LINKER:-rpath,${torch_libraries})
else()
    target_include_directories(libtorch SYSTEM INTERFACE ${torch_headers})
endif()
