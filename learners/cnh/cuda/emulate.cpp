#include <algorithm>
#include <bit>
#include <vector>

#include "cnh/cuda/rollout.hpp"
#include "cnh/cuda/teacher_forcing.hpp"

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
    template <class Test>
    unsigned ballot(Test test) const {
        unsigned bits = 0;
        each([&](int lane) { bits |= test(lane) ? 1U << lane : 0; });
        return bits;
    }
    template <class Amount>
    float sum(Amount amount) const {
        float total = 0;
        each([&](int lane) { total += amount(lane); });
        return total;
    }
    template <class Amount>
    float most(Amount amount) const {
        float largest = closed;
        each([&](int lane) { largest = std::fmax(largest, amount(lane)); });
        return largest;
    }

    template <class Number>
    static void add(Number* target, Number amount) {
        *target = *target + amount;
    }
    static int count(unsigned bits) { return std::popcount(bits); }
    static float exp(float x) { return std::exp(x); }

    mutable int stride = 1;
};

template <class Work>
void emulate_all(const KernelArguments& arguments) {
    std::vector<Four> memory(Scratch::fours(arguments.nodes));
    for (int request = 0; request < arguments.requests; ++request) {
        for (int warp = 0; warp < arguments.starts * arguments.parts; ++warp) {
            // Shared memory starts with anything in it.
            std::ranges::fill(memory, Four{NAN, NAN, NAN, NAN});
            Work(arguments, request, warp / arguments.parts, {}, memory.data())
                .run(warp % arguments.parts);
        }
    }
}

}  // namespace

void emulate(const KernelArguments& arguments) {
    if (arguments.weights == nullptr) {
        emulate_all<Rollout<EmulatedWarp>>(arguments);
    } else {
        emulate_all<TeacherForcing<EmulatedWarp>>(arguments);
    }
}

}  // namespace cnh::cuda
