// Adaptive operator selection by probability matching on time: each operator gets time in
// proportion to its recent gain per unit of time. The choice is deterministic (stride scheduling).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace strategy {

// An operator's quality is its gain per unit of time, divided by the best operator's.
struct CreditRule {
    std::uint64_t period;  // The credits between updates of the shares.
    bool counts_failures;  // Whether credits without a gain count towards the period.
    double decay;          // Multiplies past gains and times at each update.
    double untried_quality;
    bool squares_quality;  // Whether the share is the quality's square, or the quality itself.
    double least_share;
    bool rescales_waits;  // Whether a new share applies to the time already used, too.
};

template <class Operator>
class AdaptiveOperatorSelection {
public:
    explicit AdaptiveOperatorSelection(const CreditRule& rule) : rule_(rule) {}

    void add(const Operator& added) { arms_.push_back({added}); }

    // The ready operator that is furthest behind its share, or null if none is ready.
    template <class Ready>
    const Operator* choose_if(Ready ready) {
        const Arm* next = nullptr;
        for (Arm& arm : arms_) {
            // An operator does not save up time while it is not ready.
            arm.virtual_time = std::max(arm.virtual_time, now_);
            if (ready(arm.value) && (next == nullptr || arm.virtual_time < next->virtual_time)) {
                next = &arm;
            }
        }
        if (next == nullptr) {
            return nullptr;
        }
        chosen_ = next - arms_.data();
        now_ = next->virtual_time;
        return &next->value;
    }

    // There must be an operator.
    const Operator& choose() {
        choose_if([](const Operator&) { return true; });
        return arms_[chosen_].value;
    }

    // Credit assignment for the last choice.
    void credit(double gain, double time) {
        Arm& arm = arms_[chosen_];
        arm.gain += gain;
        arm.time += time;
        arm.virtual_time += time / arm.share;
        if ((rule_.counts_failures || gain > 0) && ++credits_ % rule_.period == 0) {
            update_shares();
        }
    }

private:
    struct Arm {
        Operator value;
        double gain = 0;
        double time = 0;
        double share = 1;
        double virtual_time = 0;  // The time used, divided by the share.

        double rate() const { return time > 0 ? gain / time : 0; }
    };

    void update_shares() {
        const double best_rate = std::ranges::max(arms_, {}, &Arm::rate).rate();
        const double earliest = std::ranges::min(arms_, {}, &Arm::virtual_time).virtual_time;
        for (Arm& arm : arms_) {
            double quality = 1;
            if (best_rate > 0) {
                quality = arm.time > 0 ? arm.rate() / best_rate : rule_.untried_quality;
            }
            const double share =
                std::max(rule_.squares_quality ? quality * quality : quality, rule_.least_share);
            if (rule_.rescales_waits) {
                arm.virtual_time = (arm.virtual_time - earliest) * arm.share / share;
                now_ = 0;
            }
            arm.share = share;
            arm.gain *= rule_.decay;
            arm.time *= rule_.decay;
        }
    }

    CreditRule rule_;
    std::vector<Arm> arms_;
    std::size_t chosen_ = 0;
    double now_ = 0;  // The virtual time of the last choice.
    std::uint64_t credits_ = 0;
};

}  // namespace strategy
