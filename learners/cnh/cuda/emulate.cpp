#include <algorithm>
#include <limits>
#include <vector>

#include "cnh/cuda/rollout.hpp"

namespace cnh::cuda {
namespace {

// The order changes with every call, so code that depended on it would go wrong here too.
struct EmulatedWarp {
    template <class Work>
    void each(Work work) const {
        stride = (stride + 2) % lanes;
        for (int turn = 0; turn < lanes; ++turn) {
            work((turn + 1) * stride % lanes);
        }
    }

    mutable int stride = 1;
};

}  // namespace

void emulate(const KernelArguments& arguments) {
    std::vector<float> memory(Scratch::floats(arguments.nodes));
    for (int request = 0; request < arguments.requests; ++request) {
        for (int start = 0; start < arguments.starts; ++start) {
            // Shared memory starts with anything in it.
            std::ranges::fill(memory, std::numeric_limits<float>::quiet_NaN());
            Rollout<EmulatedWarp>(arguments, request, start, {}, memory.data()).run();
        }
    }
}

}  // namespace cnh::cuda
