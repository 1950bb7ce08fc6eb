#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "flowshop/heads_and_tails.hpp"
#include "hyflex/work_counter.hpp"

namespace flowshop {

// NEH's insertion (Nawaz, Enscore and Ham 1983), widened to a beam search.
class Insertion {
public:
    Insertion(const Problem& problem, hyflex::WorkCounter& work_counter);

    // Adds the jobs, at least one, to `kept`. After each, the `width` best orders go on; ties go to
    // the better parent, then the earlier position. Past the deadline, the rest are appended.
    void complete(std::span<const int> kept, std::span<const int> jobs, int width,
                  Schedule& result);

private:
    struct Child {
        std::int32_t makespan;
        std::int16_t parent;
        std::int16_t position;

        auto operator<=>(const Child&) const = default;
    };
    using Beam = std::vector<std::unique_ptr<HeadsAndTails>>;

    void choose_children(int parents, int job, std::size_t width);

    const Problem& problem_;
    hyflex::WorkCounter& work_counter_;
    int widest_;
    Beam beam_;
    Beam next_beam_;
    std::vector<Child> children_;
};

}  // namespace flowshop
