#pragma once

namespace apprentice::transfer {

// What some trials came to. A trial is a call or a chain of calls with one verdict. Costs are in
// typical improvements, and times in the units of the search's clock.
template <class Number>
struct BasicTrialStatistics {
    Number trials{};
    Number time{};
    Number improvements{};
    Number gain{};
    Number loss{};  // Accepted.
    Number new_bests{};
    Number lows{};         // Costs below all of the last few frames. Undoing a loss is none.
    Number near_misses{};  // Near misses: rises, which count the more the smaller they are.
    Number ties{};
    Number rejections{};
    Number overshoot{};  // The binary logarithms of one more than each rise.
    // How far the solution moved, in typical displacements, during the time that was watched.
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
