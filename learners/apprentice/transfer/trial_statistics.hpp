#pragma once

namespace apprentice::transfer {

// Sums over trials. A trial is a call or a chain of calls with one acceptance decision. Costs are
// in units of the cost scale, and times in shares of the budget.
template <class Number>
struct BasicTrialStatistics {
    Number trials{};
    Number time{};
    Number improvements{};
    Number gain{};
    Number loss{};  // Accepted.
    Number new_bests{};
    Number lows{};         // Costs below all of the last few frames, unlike the undoing of a loss.
    Number near_misses{};  // Rises in cost, weighted towards the small ones.
    Number ties{};
    Number rejections{};
    Number overshoot{};  // The sum of log2(1 + rise).
    // The normalised distance that the solution moved during the `measured` time.
    Number displacement{};
    Number measured{};

    // Calls `visit` with each of its members and the other's of the same name.
    void zip(const auto& other, auto visit) {
        visit(trials, other.trials);
        visit(time, other.time);
        visit(improvements, other.improvements);
        visit(gain, other.gain);
        visit(loss, other.loss);
        visit(new_bests, other.new_bests);
        visit(lows, other.lows);
        visit(near_misses, other.near_misses);
        visit(ties, other.ties);
        visit(rejections, other.rejections);
        visit(overshoot, other.overshoot);
        visit(displacement, other.displacement);
        visit(measured, other.measured);
    }
};

using TrialStatistics = BasicTrialStatistics<float>;

}  // namespace apprentice::transfer
