#pragma once

#include <array>
#include <limits>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "apprentice/transfer/novelty.hpp"
#include "apprentice/transfer/trial_statistics.hpp"

namespace apprentice::transfer {

// Extracts domain-independent state features from a search: the apprentice's own, or a teacher's
// recorded one.
class FeatureExtractor {
public:
    // In units of the cost scale. A larger rise carries no information on the temperature.
    static constexpr double farthest_miss = 30;

    // What is known before the first trial.
    struct Setup {
        bool counts_calls = false;
        double declared_scale = 0;  // Zero if the domain has none.
        double threads = 1;
        float novelty = 0.5;  // As control::novelty.
        double warm_up = 1;   // A factor on its length.
    };

    FeatureExtractor(double cost, double progress, const Setup& setup);

    // Changes within this are rounding, and count as ties.
    static double tolerance(double cost);

    // Adds a trial to the statistics. `after` may be infinite for a rejected one, and is no new
    // best unless it is `feasible`.
    void observe(double before, double after, bool accepted, TrialStatistics& statistics,
                 bool feasible = true);
    // Returns a distance between solutions divided by the moving average of such distances.
    float displacement(double distance);
    // Adds the statistics of a finished action, and returns whether the state has changed.
    bool advance(const TrialStatistics& statistics, double cost, double progress,
                 double temperature);
    // For the features that trials do not show.
    void set(std::size_t feature, double value) {
        search_state_.global_features[feature] = static_cast<float>(value);
    }
    void rescale(double factor);
    // Notes a share of the budget that went unrecorded.
    void skip(double share) { advanced_to_ += share; }

    const SearchState& search_state() const { return search_state_; }
    // The typical size of an improvement near a local optimum. It is zero during the warm-up.
    double cost_scale() const { return cost_scale_; }
    // The share of the budget that a descent from a construction takes.
    double settling_time() const { return settling_time_; }

private:
    struct Frame {
        TrialStatistics statistics;
        double progress = 0;
        // The log of trials per unit of progress, weighted by progress, so that many fast calls
        // without effect do not dominate.
        double log_pace = 0;
        // Weighted by novelty. Rises beyond `farthest_miss` are left out.
        double losses = 0;
        double rejections = 0;
        double falls = 0;
        double log_falls = 0;
        // Of the cost, over whole frames.
        double change = 0;
        double squared_change = 0;
        double frames = 0;
    };

    double unit() const { return cost_scale_ > 0 ? cost_scale_ : typical_; }
    double fixed_unit() const { return cost_scale_ > 0 ? first_scale_ : typical_; }
    void observe_rise(double rise, bool accepted, TrialStatistics& statistics);
    void observe_fall(double fall, TrialStatistics& statistics);
    void observe_low(double cost, TrialStatistics& statistics);
    void end_warm_up();
    void close_frame(double cost, double progress);
    void describe_dynamics(double temperature);

    Setup setup_;
    double began_;
    double advanced_to_;
    double best_;
    double last_new_best_;
    // The first cost plus all accepted changes, which a change of member or of price leaves alone.
    double level_;
    std::array<double, 3> lows_;  // The least level of each of the last frames, with this one last.
    std::vector<double> warm_up_falls_;
    std::vector<double> warm_up_times_;  // Of those falls.
    double settling_time_ = 0;
    double typical_ = 0;
    double late_improvements_ = 0;  // In the warm-up's second half.
    double least_rise_ = std::numeric_limits<double>::infinity();
    Novelty rises_;
    Novelty falls_;
    double first_scale_ = 0;
    double cost_scale_ = 0;
    double typical_distance_ = 0;
    double distances_ = 0;

    Frame frame_;
    double frame_began_;
    double frame_first_level_;
    // Exponentially decayed sums over the frames.
    Frame decayed_;
    SearchState search_state_;
};

}  // namespace apprentice::transfer
