// The decoder's steps along one sequence, as the work of one warp. It is plain C++ over a `Warp`,
// so the processor can run the very code of the kernels:
//
//   each(work)         calls work(lane) for all 32 lanes, in any order, and returns when all have
//   ballot(test)       has a bit for each lane that passes test(lane)
//   sum(f), most(f)    reduce f(lane) over the lanes
//   add(target, x)     adds a float, or a Four, atomically
//   count(bits), exp(x)
//
// Lanes talk through a Scratch, and within one call none reads what another writes. All lanes run
// the code between such calls alike, and it writes no memory.
#pragma once

#include <cmath>
#include <cstdint>

#include "cnh/cuda/arguments.hpp"
#include "cnh/model.hpp"
#include "cnh/vehicle.hpp"

namespace cnh::cuda {

inline constexpr int lanes = 32;
// A row is so many Fours for each head. As many candidates are taken at once where a lane serves a
// whole head.
inline constexpr int groups = lanes / heads;

// A lane's share of a row, which is one load.
struct alignas(16) Four {
    float a, b, c, d;

    CNH_ANYWHERE Four operator*(float x) const { return {a * x, b * x, c * x, d * x}; }
    CNH_ANYWHERE Four operator+(Four x) const { return {a + x.a, b + x.b, c + x.c, d + x.d}; }
    CNH_ANYWHERE float dot(Four x) const { return a * x.a + b * x.b + c * x.c + d * x.d; }
    CNH_ANYWHERE float sum() const { return a + b + c + d; }
};
static_assert(lanes * sizeof(Four) == width * sizeof(float));

// One warp's part of the shared memory.
struct Scratch {
    CNH_ANYWHERE static std::size_t fours(int nodes) {
        return 3 * lanes + (heads * sizeof(float) + 7 * nodes + sizeof(Four) - 1) / sizeof(Four);
    }

    CNH_ANYWHERE Scratch(Four* memory, int nodes)
        : glimpse(memory),
          spare(glimpse + lanes),
          log_totals(&spare[2 * lanes].a),
          scores(log_totals + heads),
          candidates(reinterpret_cast<std::int16_t*>(scores + nodes)),
          served(reinterpret_cast<unsigned char*>(candidates + nodes)) {}

    Four* glimpse;
    Four* spare;        // Two rows.
    float* log_totals;  // Of each head's softmax.
    float* scores;      // Of each candidate.
    std::int16_t* candidates;
    unsigned char* served;
};

template <class Warp>
class Decoder {
public:
    CNH_ANYWHERE Decoder(const KernelArguments& arguments, int request, int start, const Warp& warp,
                         Four* memory)
        : arguments_(arguments),
          warp_(warp),
          scratch_(memory, arguments.nodes),
          nodes_(arguments.nodes),
          base_(static_cast<std::size_t>(request) * arguments.nodes),
          rollout_(static_cast<std::size_t>(request) * arguments.starts + start),
          sequence_(arguments.sequences + rollout_ * arguments.steps),
          capacitated_(arguments.demands != nullptr),
          context_(capacitated_ ? base_ : row_of(sequence_[0])),
          left_(capacitated_ ? nodes_ - 1 : nodes_) {
        warp_.each([&](int lane) {
            for (int node = lane; node < nodes_; node += lanes) {
                scratch_.served[node] = 0;
            }
        });
        vehicle_.limit = warp_.most([&](int lane) {
            float farthest = 0;
            for (int node = lane; capacitated_ && node < nodes_; node += lanes) {
                farthest = fmaxf(farthest, distance(0, node));
            }
            return 2 * farthest;
        });
    }

protected:
    CNH_ANYWHERE std::size_t row_of(int node) const { return (base_ + node) * nodes_; }
    CNH_ANYWHERE float distance(int from, int to) const {
        return arguments_.distances[row_of(from) + to];
    }
    CNH_ANYWHERE Four* row_in(float* table, int node) const {
        return reinterpret_cast<Four*>(table + base_ * width) + node * lanes;
    }
    CNH_ANYWHERE float factor() const { return static_cast<float>(vehicle_.free_capacity); }
    CNH_ANYWHERE float attention_score(int node, int head) const {
        const int at = node * static_cast<int>(heads) + head;
        return (arguments_.tables.by_current + row_of(current_) * heads)[at] +
               factor() * (arguments_.tables.by_context + context_ * heads)[at];
    }

    // Whether any customer is left.
    CNH_ANYWHERE bool go(int next) {
        if (capacitated_ && next == 0) {
            vehicle_.reload();
        } else if (--left_; capacitated_) {
            vehicle_.serve(arguments_.demands[base_ + next], distance(current_, next),
                           distance(0, next));
        }
        current_ = next;
        warp_.each([&](int lane) {
            if (lane == 0) {
                scratch_.served[0] = capacitated_ ? 0 : scratch_.served[0];
                scratch_.served[next] = 1;
            }
        });
        return left_ > 0;
    }

    // Fills the scratch's candidates and scores.
    CNH_ANYWHERE void score() {
        find_candidates();
        warp_.each([&](int lane) { attend(lane); });
        for (int first = 0; first < count_; first += lanes) {
            warp_.each([&](int lane) { multiply_keys(lane, first); });
            warp_.each([&](int lane) { sum_score(lane, first); });
        }
    }

    CNH_ANYWHERE static float unnormalised(float score) { return expf(logit_clip * tanhf(score)); }
    CNH_ANYWHERE float softmax_total() const {
        return warp_.sum([&](int lane) {
            float sum = 0;
            for (int index = lane; index < count_; index += lanes) {
                sum += unnormalised(scratch_.scores[index]);
            }
            return sum;
        });
    }

    // The first candidate's index that passes the test, or -1.
    template <class Test>
    CNH_ANYWHERE int find(Test test) const {
        for (int first = 0; first < count_; first += lanes) {
            const unsigned found =
                warp_.ballot([&](int lane) { return first + lane < count_ && test(first + lane); });
            if (found != 0) {
                return first + Warp::count(~found & (found - 1));
            }
        }
        return -1;
    }

    // Calls use(a feature's value, and the places of its two weights in their table).
    template <class Use>
    CNH_ANYWHERE void look_ahead(int node, Use use) const {
        if (arguments_.tables.look_ahead_weights == nullptr) {
            return;
        }
        float features[look_ahead_count];
        look_ahead_features(distance(current_, node) + distance(0, node) - vehicle_.slack(),
                            factor(), static_cast<float>(arguments_.demands[base_ + node]),
                            features);
        for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
            use(features[feature], (base_ + current_) * 2 * look_ahead_count + feature,
                ((base_ + node) * 2 + 1) * look_ahead_count + feature);
        }
    }

    CNH_ANYWHERE void add_log_likelihood(float amount) const {
        warp_.each([&](int lane) {
            if (lane == 0) {
                Warp::add(&arguments_.log_likelihoods[rollout_], amount);
            }
        });
    }

    const KernelArguments& arguments_;
    Warp warp_;
    Scratch scratch_;
    int nodes_;
    std::size_t base_;  // The request's first row in tables by node.
    std::size_t rollout_;
    std::int16_t* sequence_;
    bool capacitated_;
    std::size_t context_;  // Where its row begins, in entries of all heads.
    int left_;
    int current_ = 0;
    int count_ = 0;  // Of the candidates.
    Vehicle vehicle_;

private:
    CNH_ANYWHERE void find_candidates() {
        const int open = left_ + (capacitated_ ? 1 : 0);
        const bool at_depot = capacitated_ && current_ == 0;
        const int most = at_depot || open < arguments_.candidates ? open : arguments_.candidates;
        const auto node_at = [&](int rank) {
            return arguments_.order != nullptr ? arguments_.order[row_of(current_) + rank] : rank;
        };
        count_ = 0;
        for (int first = 0; first < nodes_ && count_ < most; first += lanes) {
            const unsigned found = warp_.ballot([&](int lane) {
                if (first + lane >= nodes_) {
                    return false;
                }
                const int node = node_at(first + lane);
                return scratch_.served[node] == 0 &&
                       (!capacitated_ || vehicle_.fits(arguments_.demands[base_ + node]));
            });
            warp_.each([&](int lane) {
                if ((found >> lane & 1) != 0) {
                    scratch_.candidates[count_ + Warp::count(found & ((1U << lane) - 1))] =
                        static_cast<std::int16_t>(node_at(first + lane));
                }
            });
            count_ += Warp::count(found);
        }
        count_ = count_ < most ? count_ : most;
    }

    // Online softmax: a running maximum keeps it to one pass, and no lane needs another. Candidates
    // go four at a time, so that their loads overlap.
    CNH_ANYWHERE void attend(int lane) const {
        constexpr int together = 4;
        const int head = lane % static_cast<int>(heads);
        float most = closed;
        float total = 0;
        Four sums{};
        for (int first = 0; first < count_; first += together) {
            float scores[together];
            Four values[together];
            float top = most;
            for (int each = 0; each < together; ++each) {
                const bool exists = first + each < count_;
                const int node = scratch_.candidates[exists ? first + each : first];
                values[each] = row_in(arguments_.tables.values, node)[lane];
                const float score = attention_score(node, head);
                scores[each] = exists ? score : closed;
                top = fmaxf(top, scores[each]);
            }
            const float kept = Warp::exp(most - top);
            most = top;
            total *= kept;
            sums = sums * kept;
            for (int each = 0; each < together; ++each) {
                const float weight = Warp::exp(scores[each] - top);
                total += weight;
                sums = sums + values[each] * weight;
            }
        }
        scratch_.glimpse[lane] = sums * (1 / total);
        if (arguments_.weights != nullptr && lane == head) {
            scratch_.log_totals[head] = most + logf(total);
        }
    }

    // Leaves each head's part of the scores of 32 candidates in the spare rows.
    CNH_ANYWHERE void multiply_keys(int lane, int first) const {
        const int head = lane % static_cast<int>(heads);
        Four glimpse[groups];
        for (int part = 0; part < groups; ++part) {
            glimpse[part] = scratch_.glimpse[part * heads + head];
        }
        for (int index = lane / static_cast<int>(heads); index < lanes && first + index < count_;
             index += groups) {
            const Four* key =
                row_in(arguments_.tables.pointer_keys, scratch_.candidates[first + index]) + head;
            float sum = 0;
            for (int part = 0; part < groups; ++part) {
                sum += glimpse[part].dot(key[part * heads]);
            }
            reinterpret_cast<float*>(scratch_.spare)[index * heads + head] = sum;
        }
    }

    CNH_ANYWHERE void sum_score(int lane, int first) const {
        if (first + lane >= count_) {
            return;
        }
        const int node = scratch_.candidates[first + lane];
        const Tables& tables = arguments_.tables;
        float score = tables.pointer_bias[row_of(current_) + node] +
                      (scratch_.spare[2 * lane] + scratch_.spare[2 * lane + 1]).sum();
        look_ahead(node, [&](float feature, std::size_t of_current, std::size_t of_candidate) {
            score += feature * (tables.look_ahead_weights[of_current] +
                                tables.look_ahead_weights[of_candidate]);
        });
        scratch_.scores[first + lane] = score;
    }
};

}  // namespace cnh::cuda
