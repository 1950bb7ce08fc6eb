// The heuristics of Adriaensen, Ochoa and Nowé (2015). No solution ever exceeds the capacity.
#pragma once

#include <span>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "knapsack/problem.hpp"

namespace knapsack {

struct Selection {
    bool operator==(const Selection& other) const { return packed == other.packed; }

    hyflex::Subset packed;
    Item total;
    int count = 0;
};

class Heuristics {
public:
    Heuristics(const Problem& problem, jm::Host host, std::uint64_t seed)
        : problem_(problem), host_(host), random_(seed) {}

    static jm::Heuristics<Heuristics, Selection> heuristics();

    // Packs the candidates by profit per weight, as far as they fit.
    Selection select(const hyflex::Subset& candidates) const;
    const Problem& problem() const { return problem_; }

private:
    enum class Choice { random, best };

    void toggle(Selection& selection, int item) const;
    bool fits(const Selection& selection, int item) const;
    // Goes through the items cyclically from a random one. Returns -1 if none passes the test.
    template <class Test>
    int any_item(jm::Move& move, Test test);
    // There must be one that is packed, or that is not.
    int draw_item(const Selection& selection, bool packed);

    void pack_first(jm::Move& move, Selection& selection, std::span<const int> order) const;
    void fill(jm::Move& move, Selection& selection, std::span<const int> order) const;
    void drop(jm::Move& move, Selection& selection, std::span<const int> order) const;
    // Makes a swap that fits and raises the sum of the scores, if there is one.
    template <class Score>
    bool swap(jm::Move& move, Selection& selection, Choice choice, Score score);
    // Empties the selection, and lists the items that it or the mate had.
    std::span<int> take_union(Selection& selection, const Selection& mate);

    void pack_random(jm::Move& move, Selection& selection);
    void pack_efficient(jm::Move& move, Selection& selection);
    void swap_randomly(jm::Move& move, Selection& selection);
    void swap_for_efficiency(jm::Move& move, Selection& selection);
    void drop_randomly(jm::Move& move, Selection& selection);
    void intersect(jm::Move& move, Selection& selection, const Selection& mate) const;
    void unite_randomly(jm::Move& move, Selection& selection, const Selection& mate);
    void unite_by_value(jm::Move& move, Selection& selection, const Selection& mate);

    const Problem& problem_;
    jm::Host host_;
    jm::Random random_;
    std::vector<int> listed_;
};

}  // namespace knapsack
