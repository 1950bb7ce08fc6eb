// The decoder's forward and backward pass along a given sequence, as the work of one warp. Nothing
// is kept between steps, so the memory does not grow with their number.
#pragma once

#include "cnh/cuda/decoder.hpp"

namespace cnh::cuda {

template <class Warp>
class TeacherForcing : Decoder<Warp> {
public:
    CNH_ANYWHERE TeacherForcing(const KernelArguments& arguments, int request, int start,
                                const Warp& warp, Four* memory)
        : Decoder<Warp>(arguments, request, start, warp, memory),
          weight_(arguments.weights[this->rollout_]) {}

    // Takes every parts-th step, from `part` on.
    CNH_ANYWHERE void run(int part) {
        float log_likelihood = 0;
        for (int step = 1; weight_ != 0 && this->go(this->sequence_[step - 1]); ++step) {
            if (step % arguments_.parts == part) {
                log_likelihood += learn(this->sequence_[step]);
            }
        }
        this->add_log_likelihood(log_likelihood);
    }

private:
    using Decoder<Warp>::arguments_;
    using Decoder<Warp>::count_;
    using Decoder<Warp>::current_;
    using Decoder<Warp>::scratch_;
    using Decoder<Warp>::warp_;

    // Slopes and attention weights below this are left out. That is most of them, and it spares
    // their atomic additions.
    static constexpr float negligible = 1e-5F;

    // Returns the log-probability, or 0 for a node that is no candidate.
    CNH_ANYWHERE float learn(int next) {
        this->score();
        const int chosen =
            this->find([&](int index) { return scratch_.candidates[index] == next; });
        if (chosen < 0) {
            return 0;
        }
        const float total = this->softmax_total();
        const float logarithm = logf(this->unnormalised(scratch_.scores[chosen]) / total);
        warp_.each([&](int lane) { back_through_softmax(lane, chosen, total); });
        if (this->find([&](int index) { return scratch_.scores[index] != 0; }) >= 0) {
            warp_.each([&](int lane) { back_through_pointer(lane); });
            warp_.each([&](int lane) { back_through_attention(lane); });
        }
        return logarithm;
    }

    // Replaces each score by the loss's slope along it.
    CNH_ANYWHERE void back_through_softmax(int lane, int chosen, float total) const {
        const Tables& gradients = arguments_.gradients;
        for (int index = lane; index < count_; index += lanes) {
            const float clipped = tanhf(scratch_.scores[index]);
            const float error = (expf(logit_clip * clipped) / total - (index == chosen ? 1 : 0)) *
                                (1 - clipped * clipped);
            const float slope = fabsf(error) < negligible ? 0 : weight_ * logit_clip * error;
            scratch_.scores[index] = slope;
            if (slope == 0) {
                continue;
            }
            const int node = scratch_.candidates[index];
            Warp::add(&gradients.pointer_bias[this->row_of(current_) + node], slope);
            this->look_ahead(node, [&](float feature, std::size_t first, std::size_t second) {
                Warp::add(&gradients.look_ahead_weights[first], slope * feature);
                Warp::add(&gradients.look_ahead_weights[second], slope * feature);
            });
        }
    }

    // Leaves the glimpse's gradient in the spare row.
    CNH_ANYWHERE void back_through_pointer(int lane) const {
        const Four glimpse = scratch_.glimpse[lane];
        Four sums{};
        for (int index = 0; index < count_; ++index) {
            if (const float slope = scratch_.scores[index]; slope != 0) {
                const int node = scratch_.candidates[index];
                sums = sums + this->row_in(arguments_.tables.pointer_keys, node)[lane] * slope;
                Warp::add(this->row_in(arguments_.gradients.pointer_keys, node) + lane,
                          glimpse * slope);
            }
        }
        scratch_.spare[lane] = sums;
    }

    CNH_ANYWHERE void back_through_attention(int lane) const {
        const Tables& gradients = arguments_.gradients;
        const int head = lane % static_cast<int>(heads);
        Four slopes[groups];
        float along_glimpse = 0;
        for (int part = 0; part < groups; ++part) {
            slopes[part] = scratch_.spare[part * heads + head];
            along_glimpse += slopes[part].dot(scratch_.glimpse[part * heads + head]);
        }
        for (int index = lane / static_cast<int>(heads); index < count_; index += groups) {
            const int node = scratch_.candidates[index];
            const float weight =
                Warp::exp(this->attention_score(node, head) - scratch_.log_totals[head]);
            if (weight < negligible) {
                continue;
            }
            float along_value = 0;
            for (int part = 0; part < groups; ++part) {
                const int at = part * static_cast<int>(heads) + head;
                along_value += slopes[part].dot(this->row_in(arguments_.tables.values, node)[at]);
                Warp::add(this->row_in(gradients.values, node) + at, slopes[part] * weight);
            }
            const float slope = weight * (along_value - along_glimpse);
            Warp::add(&gradients.by_current[(this->row_of(current_) + node) * heads + head], slope);
            Warp::add(&gradients.by_context[(this->context_ + node) * heads + head],
                      slope * this->factor());
        }
    }

    float weight_;
};

}  // namespace cnh::cuda
