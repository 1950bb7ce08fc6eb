// One whole rollout of the decoder, as the work of one warp. It is plain C++ over a `Warp`, so the
// processor can run the very code of the kernel:
//
//   warp.each(work)  calls work(lane) for all 32 lanes, in any order, and returns when all have.
//
// Lanes talk through a Scratch, and within one call none reads what another writes. All lanes run
// the code between such calls alike, and it writes no memory.
#pragma once

#include <cmath>
#include <cstdint>

#include "cnh/model.hpp"
#include "cnh/vehicle.hpp"

namespace cnh::cuda {

inline constexpr int lanes = 32;

// Dense arrays on the device, in which B counts requests, N nodes, S starts and T steps. The
// decoder's query is a sum, so its attention scores are sums of rows that are computed beforehand.
struct KernelArguments {
    int requests;
    int nodes;
    int starts;
    int steps;

    const float* by_current;  // [B, N, N, heads]
    const float*
        by_context;  // [B, N, N, heads] by first node, or [B, 1, N, heads] for a capacity of 1.
    const float* values;        // [B, N, width]
    const float* pointer_keys;  // [B, width, N], with the last projection and the divisor in them.
    const float* pointer_bias;  // [B, N, N]
    const double* demands;      // [B, N]. Null for a tour.
    const float* distances;     // [B, N, N]. Null for a tour.
    const float* look_ahead_weights;  // [B, N, 2 look_ahead_count]. Null without look-ahead.
    const float* uniform_draws;       // [B, S, T]. Null for greedy decoding.

    std::int32_t* sequences;  // [B, S, T]. Holds the starts and then zeros, to be overwritten.
    float* trace;             // [B, S, T, N]. Unless null, receives the scores of open nodes.
};

// One warp's part of the shared memory.
struct Scratch {
    CNH_ANYWHERE static std::size_t floats(int nodes) {
        return width + 2 * lanes + nodes + (nodes + 3) / 4;
    }

    CNH_ANYWHERE Scratch(float* memory, int nodes)
        : glimpse(memory),
          amounts(glimpse + width),
          picks(amounts + lanes),
          scores(picks + lanes),
          states(reinterpret_cast<unsigned char*>(scores + nodes)) {}

    float* glimpse;
    float* amounts;  // Of each lane: its best score, or its nodes' part of the probabilities.
    float* picks;    // Of each lane: its best node.
    float* scores;
    unsigned char* states;
};

template <class Warp>
class Rollout {
public:
    CNH_ANYWHERE Rollout(const KernelArguments& arguments, int request, int start, const Warp& warp,
                         float* memory)
        : arguments_(arguments),
          warp_(warp),
          scratch_(memory, arguments.nodes),
          nodes_(arguments.nodes),
          base_(static_cast<std::size_t>(request) * arguments.nodes),
          place_((static_cast<std::size_t>(request) * arguments.starts + start) * arguments.steps),
          capacitated_(arguments.demands != nullptr),
          first_(arguments.sequences[place_]) {}

    CNH_ANYWHERE void run() {
        for (int node = 0; capacitated_ && node < nodes_; ++node) {
            vehicle_.limit = fmaxf(vehicle_.limit, 2 * distance(0, node));
        }
        warp_.each([&](int lane) {
            for (int node = lane; node < nodes_; node += lanes) {
                scratch_.states[node] = open;
            }
        });
        int left = capacitated_ ? nodes_ - 1 : nodes_;
        for (int step = 1, next = first_; step < arguments_.steps; ++step) {
            left -= capacitated_ && next == 0 ? 0 : 1;
            if (left == 0) {
                return;
            }
            go(next);
            warp_.each([&](int lane) { attend(lane); });
            warp_.each([&](int lane) { point(lane, step); });
            next = arguments_.uniform_draws != nullptr
                       ? draw(arguments_.uniform_draws[place_ + step])
                       : greedy_node();
            if (next < 0) {
                return;  // The scores are NaN. The host detects the incomplete sequence.
            }
            warp_.each([&](int lane) {
                if (lane == 0) {
                    arguments_.sequences[place_ + step] = next;
                }
            });
        }
    }

private:
    enum State : unsigned char { open, barred, served };
    static constexpr int share = width / lanes;  // Each lane's channels, which lie in one head.

    CNH_ANYWHERE std::size_t row_of(int node) const { return (base_ + node) * nodes_; }
    CNH_ANYWHERE float distance(int from, int to) const {
        return arguments_.distances[row_of(from) + to];
    }

    CNH_ANYWHERE void go(int next) {
        if (capacitated_ && next == 0) {
            vehicle_.reload();
        } else if (capacitated_) {
            vehicle_.serve(arguments_.demands[base_ + next], distance(current_, next),
                           distance(next, 0));
        }
        current_ = next;
        warp_.each([&](int lane) {
            for (int node = lane; node < nodes_; node += lanes) {
                unsigned char& state = scratch_.states[node];
                if (capacitated_ && node == 0) {
                    state = next == 0 ? barred : open;
                } else if (node == next) {
                    state = served;
                } else if (capacitated_ && state != served) {
                    state = vehicle_.fits(arguments_.demands[base_ + node]) ? open : barred;
                }
            }
        });
    }

    // Online softmax: a running maximum keeps it to one pass, and no lane needs another.
    CNH_ANYWHERE void attend(int lane) const {
        const int head = lane * share / static_cast<int>(head_width);
        const float* by_current = arguments_.by_current + row_of(current_) * heads + head;
        const float* by_context =
            arguments_.by_context + (capacitated_ ? base_ : row_of(first_)) * heads + head;
        const float* values = arguments_.values + base_ * width + lane * share;
        const auto factor = static_cast<float>(vehicle_.free_capacity);
        float most = closed;
        float total = 0;
        float sums[share]{};
        for (int node = 0; node < nodes_; ++node) {
            if (scratch_.states[node] != open) {
                continue;
            }
            const float score = by_current[node * heads] + factor * by_context[node * heads];
            const float ratio = expf(-fabsf(score - most));
            const float kept = score > most ? ratio : 1;
            const float weight = score > most ? 1 : ratio;
            most = fmaxf(most, score);
            total = total * kept + weight;
            for (int channel = 0; channel < share; ++channel) {
                sums[channel] = sums[channel] * kept + weight * values[node * width + channel];
            }
        }
        for (int channel = 0; channel < share; ++channel) {
            scratch_.glimpse[lane * share + channel] = sums[channel] / total;
        }
    }

    CNH_ANYWHERE float look_ahead_score(int node) const {
        float look_ahead[look_ahead_count];
        look_ahead_features(distance(current_, node) + distance(0, node) - vehicle_.slack(),
                            static_cast<float>(vehicle_.free_capacity),
                            static_cast<float>(arguments_.demands[base_ + node]), look_ahead);
        const float* of_current =
            arguments_.look_ahead_weights + (base_ + current_) * 2 * look_ahead_count;
        const float* of_candidate =
            arguments_.look_ahead_weights + ((base_ + node) * 2 + 1) * look_ahead_count;
        float sum = 0;
        for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
            sum += (of_current[feature] + of_candidate[feature]) * look_ahead[feature];
        }
        return sum;
    }

    // Neighbouring lanes take neighbouring nodes, so that reads of the keys coalesce.
    CNH_ANYWHERE void point(int lane, int step) const {
        const float* keys = arguments_.pointer_keys + base_ * width;
        float most = closed;
        int best = -1;
        for (int node = lane; node < nodes_; node += lanes) {
            if (scratch_.states[node] != open) {
                continue;
            }
            float score = arguments_.pointer_bias[row_of(current_) + node];
            for (int channel = 0; channel < static_cast<int>(width); ++channel) {
                score += scratch_.glimpse[channel] * keys[channel * nodes_ + node];
            }
            score += arguments_.look_ahead_weights != nullptr ? look_ahead_score(node) : 0;
            scratch_.scores[node] = score;
            if (arguments_.trace != nullptr) {
                arguments_.trace[(place_ + step) * nodes_ + node] = score;
            }
            best = score > most ? node : best;
            most = fmaxf(most, score);
        }
        scratch_.amounts[lane] = most;
        scratch_.picks[lane] = static_cast<float>(best);
    }

    // Ties go to the first node.
    CNH_ANYWHERE int greedy_node() const {
        float most = closed;
        float best = -1;
        for (int lane = 0; lane < lanes; ++lane) {
            const float score = scratch_.amounts[lane];
            if (score > most || (score == most && scratch_.picks[lane] < best)) {
                most = score;
                best = scratch_.picks[lane];
            }
        }
        return static_cast<int>(best);
    }

    // Each lane sums a run of nodes, so that the search skips whole runs.
    CNH_ANYWHERE int draw(float uniform_draw) const {
        const int run = (nodes_ + lanes - 1) / lanes;
        warp_.each([&](int lane) {
            float sum = 0;
            for (int node = lane * run; node < (lane + 1) * run && node < nodes_; ++node) {
                float& score = scratch_.scores[node];
                score = scratch_.states[node] == open ? expf(logit_clip * tanhf(score)) : 0;
                sum += score;
            }
            scratch_.amounts[lane] = sum;
        });
        float left = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            left += scratch_.amounts[lane];
        }
        left *= uniform_draw;
        // Should rounding leave something over, it goes to the last open node.
        int found = -1;
        for (int lane = 0; lane < lanes && left >= 0; ++lane) {
            found = scratch_.amounts[lane] > 0 ? lane : found;
            left -= scratch_.amounts[lane];
        }
        if (found < 0) {
            return -1;
        }
        left += scratch_.amounts[found];
        int drawn = -1;
        for (int node = found * run; node < (found + 1) * run && node < nodes_; ++node) {
            drawn = scratch_.scores[node] > 0 ? node : drawn;
            left -= scratch_.scores[node];
            if (left < 0 && drawn >= 0) {
                break;
            }
        }
        return drawn;
    }

    const KernelArguments& arguments_;
    Warp warp_;
    Scratch scratch_;
    int nodes_;
    std::size_t base_;   // The request's first row in tables by node.
    std::size_t place_;  // The rollout's first step in tables by step.
    bool capacitated_;
    int first_;
    int current_ = 0;
    Vehicle vehicle_;
};

// Null if the kernel suits the GPU and its driver, and otherwise the reason.
const char* launch_obstacle();

// Runs all rollouts, with the arrays on the GPU, and waits for them.
void launch(const KernelArguments& arguments);

// The same on the processor, one lane after another.
void emulate(const KernelArguments& arguments);

}  // namespace cnh::cuda
