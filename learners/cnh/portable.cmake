# The part of CNH that needs no host, which this project and the driver's own both build.

set(cnh_folder ${CMAKE_CURRENT_LIST_DIR})
set(cnh_core_sources baselines/networks.cpp rollout_engine.cpp model.cpp task.cpp training/recipe.cpp)
set(cnh_torch_sources
    cuda/backend.cpp
    cuda/emulate.cpp
    torch/backend.cpp
    torch/reference.cpp
    torch/trainer.cpp
    training/label_file.cpp
    training/labels.cpp
    training/losses.cpp
    training/plain_sources.cpp
    training/batch_sampler.cpp
    training/schedule.cpp
    training/train.cpp
    training/validation.cpp)
set(cnh_driver_sources driver/arguments.cpp driver/training_host.cpp driver/checks.cpp)
set(cnh_borrowed_sources evolution/weights.cpp neural/model_file.cpp neural/safetensors.cpp)
list(TRANSFORM cnh_borrowed_sources PREPEND ../../plugins/)
foreach(sources cnh_core_sources cnh_torch_sources cnh_driver_sources cnh_borrowed_sources)
    list(TRANSFORM ${sources} PREPEND ${cnh_folder}/)
endforeach()

set(JOURNEYMAN_CUDA AUTO CACHE STRING "Build CNH's kernel: ON, OFF, or AUTO if a fit nvcc is found")
# The environment is what reaches check_language.
if(CMAKE_CUDA_HOST_COMPILER)
    set(ENV{CUDAHOSTCXX} ${CMAKE_CUDA_HOST_COMPILER})
elseif(NOT DEFINED ENV{CUDAHOSTCXX})
    set(ENV{CUDAHOSTCXX} ${CMAKE_CXX_COMPILER})
endif()
set(cnh_has_kernel ${JOURNEYMAN_CUDA})
if(NOT TARGET libtorch)
    set(cnh_has_kernel OFF)
elseif(JOURNEYMAN_CUDA STREQUAL AUTO)
    set(users_cuda_flags "$ENV{CUDAFLAGS}")
    set(ENV{CUDAFLAGS} "${users_cuda_flags} -std=c++20") # Rules out nvcc before 12.
    include(CheckLanguage)
    check_language(CUDA)
    set(ENV{CUDAFLAGS} "${users_cuda_flags}")
    set(cnh_has_kernel ${CMAKE_CUDA_COMPILER})
endif()
if(cnh_has_kernel)
    # From Turing on. Later GPUs compile the last when they load it.
    set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "The GPUs to compile for")
    enable_language(CUDA)
endif()

# Adds the kernel, if it is to be built, to the target that has cnh_torch_sources.
function(cnh_add_kernel target)
    if(cnh_has_kernel)
        target_sources(${target} PRIVATE ${cnh_folder}/cuda/launch.cu)
        target_compile_features(${target} PRIVATE cuda_std_20)
        set_source_files_properties(${cnh_folder}/cuda/backend.cpp
            PROPERTIES COMPILE_DEFINITIONS CNH_KERNEL)
        find_package(CUDAToolkit REQUIRED)
        target_link_libraries(${target} PUBLIC CUDA::cudart_static)
        set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY None)
    endif()
endfunction()
