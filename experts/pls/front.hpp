#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "evolution/preference.hpp"
#include "journeyman/solver.hpp"

namespace pls {

using evolution::Preference;
using evolution::Vector;

enum : jm::Slot { current_slot, entry_slot, trial_slot, mate_slot, slots };

// A thread's copy of its archive's objective vectors, and their convex hull as sampled in the given
// directions. Entries that the archive has dropped stay until the next refresh.
class Front {
public:
    struct Entry {
        static constexpr std::size_t most_neighbourhoods = 64;

        std::uint64_t id;
        std::bitset<most_neighbourhoods> explored{};
        float hull_gap = 0;           // Its distance from the hull,
        std::uint16_t direction = 0;  // in the direction where that is least.
        bool own = true;              // Whether it lies in this thread's stripes of the front.
    };

    // The directions must be weight vectors, the corners first.
    Front(jm::Search& search, std::span<const Vector> directions);

    // Removes dropped entries, which renumbers the others, and appends the new ones. Threads that
    // do so after pooling their archives agree on the scales and the stripes.
    void refresh();
    // Only appends the new entries.
    void append_new_entries();
    // Gives this thread all stripes.
    void work_alone();

    std::size_t objectives() const { return objectives_; }
    std::size_t size() const { return entries_.size(); }
    Entry& operator[](std::size_t entry) { return entries_[entry]; }
    const double* point(std::size_t entry) const { return &points_[entry * objectives_]; }
    // An objective of a point, as a share of the front's extent.
    double scaled(const double* point, std::size_t k) const {
        return (point[k] - low_[k]) * reciprocal_ranges_[k];
    }

    std::span<const Vector> directions() const { return directions_; }
    // A weighted sum in the first objective's units, for weights on scaled objectives.
    Preference prefer(const Vector& weights) const;
    Preference normal(std::size_t entry) const {
        return prefer(directions_[entries_[entry].direction]);
    }
    // The lowest value of the first objective.
    double least_first_objective() const { return low_[0]; }
    // The number of directions in which the hull has advanced since the last call.
    std::size_t take_advances();

    bool load(std::size_t entry, jm::Slot slot) const;
    // Loads the best entry in a direction.
    bool load_best(std::size_t direction, jm::Slot slot) const;
    // The nearest of `draws` random entries that differs from the point, if there is one.
    std::size_t near(const double* point, int draws, jm::Random& random) const;

private:
    void list(std::uint64_t from);
    void append(std::size_t listed);
    bool rescale();
    void locate(std::size_t entry);

    jm::Archive archive_;
    std::size_t objectives_;
    std::uint32_t member_;
    std::uint32_t members_;
    std::span<const Vector> directions_;

    std::vector<Entry> entries_;  // By rising id.
    std::vector<double> points_;
    std::uint64_t next_id_ = 0;
    std::vector<std::uint64_t> listed_ids_;
    std::vector<double> listed_points_;

    evolution::Scales scales_;
    Vector low_{};
    Vector reciprocal_ranges_{};

    std::vector<double> weights_;  // A row of all directions for each objective.
    std::vector<double> costs_;
    std::vector<double> best_costs_;
    std::vector<std::uint64_t> best_ids_;
    std::vector<bool> advanced_;
};

}  // namespace pls
