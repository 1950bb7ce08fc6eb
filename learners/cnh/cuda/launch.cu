#include <cuda_runtime.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "cnh/cuda/rollout.hpp"
#include "cnh/cuda/teacher_forcing.hpp"

namespace cnh::cuda {
namespace {

// What a block may have on every GPU from Turing on.
constexpr std::size_t shared_bytes = 64 << 10;
constexpr unsigned all_lanes = ~0U;

struct Warp {
    template <class Work>
    __device__ void each(Work work) const {
        __syncwarp();  // A slow lane may still be reading what `work` overwrites.
        work(static_cast<int>(threadIdx.x));
        __syncwarp();
    }
    template <class Test>
    __device__ unsigned ballot(Test test) const {
        return __ballot_sync(all_lanes, test(static_cast<int>(threadIdx.x)));
    }
    template <class Amount>
    __device__ float sum(Amount amount) const {
        return reduce(amount, [](float a, float b) { return a + b; });
    }
    template <class Amount>
    __device__ float most(Amount amount) const {
        return reduce(amount, [](float a, float b) { return fmaxf(a, b); });
    }

    __device__ static void add(float* target, float amount) { atomicAdd(target, amount); }
    __device__ static void add(Four* target, Four amount) {
#if __CUDA_ARCH__ >= 900
        atomicAdd(reinterpret_cast<float4*>(target), {amount.a, amount.b, amount.c, amount.d});
#else
        add(&target->a, amount.a);
        add(&target->b, amount.b);
        add(&target->c, amount.c);
        add(&target->d, amount.d);
#endif
    }
    __device__ static int count(unsigned bits) { return __popc(bits); }
    __device__ static float exp(float x) { return __expf(x); }

private:
    template <class Amount, class Combine>
    __device__ static float reduce(Amount amount, Combine combine) {
        float result = amount(static_cast<int>(threadIdx.x));
        for (int apart = lanes / 2; apart > 0; apart /= 2) {
            result = combine(result, __shfl_xor_sync(all_lanes, result, apart));
        }
        return result;
    }
};

// The warps of a block work on one request. Blocks are large, so that a multiprocessor has few
// requests at a time, and their keys and values stay in its first-level cache.
template <class Work, unsigned most_warps>
__global__ void __launch_bounds__(most_warps* lanes)
    run_warps(const __grid_constant__ KernelArguments arguments) {
    extern __shared__ Four memory[];
    const auto warp = static_cast<int>(blockIdx.x * blockDim.y + threadIdx.y);
    if (warp < arguments.starts * arguments.parts) {
        Work(arguments, static_cast<int>(blockIdx.y), warp / arguments.parts, Warp{},
             memory + threadIdx.y * Scratch::fours(arguments.nodes))
            .run(warp % arguments.parts);
    }
}

void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
    }
}

template <class Work, unsigned most_warps>
void launch_all(const KernelArguments& arguments) {
    const auto kernel = run_warps<Work, most_warps>;
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    const std::size_t bytes = Scratch::fours(arguments.nodes) * sizeof(Four);
    const unsigned fitting = std::min<std::size_t>(most_warps, shared_bytes / bytes);
    const unsigned needed = arguments.starts * arguments.parts;
    const unsigned blocks = (needed + fitting - 1) / fitting;
    const unsigned warps = (needed + blocks - 1) / blocks;
    kernel<<<dim3(blocks, arguments.requests), dim3(lanes, warps), warps * bytes>>>(arguments);
    check(cudaGetLastError());
}

constexpr unsigned rollout_warps = 32;
constexpr unsigned teacher_forcing_warps = 24;  // It needs more registers.

}  // namespace

const char* launch_obstacle() {
    cudaFuncAttributes attributes;
    const cudaError_t status =
        cudaFuncGetAttributes(&attributes, run_warps<Rollout<Warp>, rollout_warps>);
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// LibTorch works on the default stream too, so its work and this run in order.
void launch(const KernelArguments& arguments) {
    if (arguments.weights == nullptr) {
        launch_all<Rollout<Warp>, rollout_warps>(arguments);
    } else {
        launch_all<TeacherForcing<Warp>, teacher_forcing_warps>(arguments);
    }
}

}  // namespace cnh::cuda
