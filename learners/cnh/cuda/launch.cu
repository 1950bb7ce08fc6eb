#include <cuda_runtime.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "cnh/cuda/rollout.hpp"

namespace cnh::cuda {
namespace {

// What a block may have on every GPU without asking for more.
constexpr std::size_t shared_bytes = 48 << 10;
constexpr std::size_t most_warps = 8;

struct Warp {
    template <class Work>
    __host__ __device__ void each(Work work) const {
#ifdef __CUDA_ARCH__
        __syncwarp();  // A slow lane may still be reading what `work` overwrites.
        work(static_cast<int>(threadIdx.x));
        __syncwarp();
#endif
    }
};

// The warps of a block work on one request, so they share its tables in the cache.
__global__ void roll_out(const __grid_constant__ KernelArguments arguments) {
    extern __shared__ float memory[];
    const auto start = static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y);
    if (start < arguments.starts) {
        Rollout<Warp>(arguments, static_cast<int>(blockIdx.y), start, Warp{},
                      memory + threadIdx.y * Scratch::floats(arguments.nodes))
            .run();
    }
}

void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
    }
}

}  // namespace

const char* launch_obstacle() {
    cudaFuncAttributes attributes;
    const cudaError_t status = cudaFuncGetAttributes(&attributes, roll_out);
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// LibTorch works on the default stream too, so the tables are complete when the kernel starts.
void launch(const KernelArguments& arguments) {
    const std::size_t bytes = Scratch::floats(arguments.nodes) * sizeof(float);
    const auto warps = static_cast<unsigned>(std::min(most_warps, shared_bytes / bytes));
    const dim3 grid((arguments.starts + warps - 1) / warps, arguments.requests);
    roll_out<<<grid, dim3(lanes, warps), warps * bytes>>>(arguments);
    check(cudaGetLastError());
    check(cudaStreamSynchronize(nullptr));
}

}  // namespace cnh::cuda
