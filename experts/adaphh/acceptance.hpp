// Adaptive iteration limited list-based threshold accepting (AILLA). After some worsening
// candidates, one passes if it is no worse than an earlier best; the longer no new best comes, the
// earlier that best.
#pragma once

#include <array>
#include <cstdint>

namespace adaphh {

class Acceptance {
public:
    // A run's latest best costs, newest first.
    using Bests = std::array<double, 10>;

    struct Decision {
        bool accepted;
        bool exhausted;  // The threshold should have risen, and is at the end of the list.
    };

    void begin_run(double cost);
    void resume(const Bests& bests);

    Decision judge(double candidate, double current, double remaining);

    double run_best() const { return bests_.front(); }
    const Bests& bests() const { return bests_; }
    // From an exhausted decision until the next new best or run.
    bool stuck() const { return stuck_; }
    // How many worsening candidates are rejected before one is compared with the threshold.
    std::int64_t iteration_limit() const { return iteration_limit_; }

private:
    static constexpr std::int64_t least_iteration_limit = 5;

    void lower_threshold();
    void take_new_best(double cost, double remaining);

    Bests bests_{};
    int threshold_ = 1;  // An index into the bests.
    std::int64_t iteration_limit_ = least_iteration_limit;
    std::int64_t refused_ = 0;
    std::int64_t worse_at_threshold_ = 0;
    std::int64_t since_best_ = 0;
    bool stuck_ = false;
};

}  // namespace adaphh
