// One whole rollout, as the work of one warp.
#pragma once

#include "cnh/cuda/decoder.hpp"

namespace cnh::cuda {

template <class Warp>
class Rollout : Decoder<Warp> {
public:
    CNH_ANYWHERE Rollout(const KernelArguments& arguments, int request, int start, const Warp& warp,
                         Four* memory)
        : Decoder<Warp>(arguments, request, start, warp, memory) {}

    CNH_ANYWHERE void run(int /*part*/) {
        std::size_t place = this->rollout_ * arguments_.steps + 1;
        for (int step = 1, next = this->sequence_[0]; this->go(next); ++step, ++place) {
            this->score();
            if (arguments_.trace != nullptr) {
                warp_.each([&](int lane) {
                    for (int index = lane; index < count_; index += lanes) {
                        arguments_.trace[place * this->nodes_ + scratch_.candidates[index]] =
                            scratch_.scores[index];
                    }
                });
            }
            const int chosen = arguments_.uniform_draws != nullptr
                                   ? draw(arguments_.uniform_draws[place])
                                   : greedy();
            if (chosen < 0) {
                log_likelihood_ = NAN;
                break;
            }
            next = scratch_.candidates[chosen];
            warp_.each([&](int lane) {
                if (lane == 0) {
                    this->sequence_[step] = static_cast<std::int16_t>(next);
                }
            });
        }
        this->add_log_likelihood(log_likelihood_);
    }

private:
    using Decoder<Warp>::arguments_;
    using Decoder<Warp>::count_;
    using Decoder<Warp>::scratch_;
    using Decoder<Warp>::warp_;

    // Both give a candidate's index, or -1 if the scores are not finite.
    CNH_ANYWHERE int greedy() const {
        const float most = warp_.most([&](int lane) {
            float best = closed;
            for (int index = lane; index < count_; index += lanes) {
                best = fmaxf(best, scratch_.scores[index]);
            }
            return best;
        });
        return this->find([&](int index) { return scratch_.scores[index] - most == 0; });
    }

    CNH_ANYWHERE int draw(float uniform_draw) {
        const float total = this->softmax_total();
        if (!(total > 0)) {
            return -1;
        }
        warp_.each([&](int lane) {
            for (int index = lane; index < count_; index += lanes) {
                scratch_.scores[index] = this->unnormalised(scratch_.scores[index]);
            }
        });
        int index = 0;
        for (float left = uniform_draw * total; index + 1 < count_; ++index) {
            left -= scratch_.scores[index];
            if (left < 0) {
                break;
            }
        }
        log_likelihood_ += logf(scratch_.scores[index] / total);
        return index;
    }

    float log_likelihood_ = 0;
};

}  // namespace cnh::cuda
