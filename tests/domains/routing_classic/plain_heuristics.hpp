// HyFlex's routing heuristics written as plainly as possible, with every route valued from scratch.
// They draw random numbers in the same order as the fast ones, so both must give the same routes.
#pragma once

#include "journeyman/random.hpp"
#include "routing/search/instance.hpp"

namespace routing {

class PlainHeuristics {
public:
    PlainHeuristics(const Instance& instance, bool insert_last, jm::Random random)
        : instance_(instance), insert_last_(insert_last), random_(random) {}

    Routes apply(int heuristic, double intensity, double depth, const Routes& source,
                 const Routes& mate);

private:
    using Stops = std::vector<int>;

    double cost(const Routes& routes) const;
    bool feasible(const Stops& stops) const;
    double arcs(const Stops& stops, int position) const;
    Window window(int node) const;
    double start(const Stops& stops, int position) const;
    Stops draw_distinct(int count, int range);
    std::pair<int, int> draw_pair(int range);
    int draw_trials(double depth);

    void insert(int customer);
    template <class Test>
    void rebuild(const Test& doomed);
    void inherit(const Stops& stops);
    void insert_missing(const Routes& order);

    void swap_blocks(int width, double intensity);
    void ruin_by_location(double intensity);
    void ruin_by_time(double intensity);
    void shift(double share, bool only_gains);
    void combine_at_random(Routes first, Routes second);
    void combine_longest(const Routes& first, const Routes& second);
    void exchange_tails();
    void geni();

    const Instance& instance_;
    bool insert_last_;
    jm::Random random_;
    Routes routes_;
};

}  // namespace routing
