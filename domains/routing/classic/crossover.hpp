#pragma once

#include <vector>

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Heuristics 5 and 6. A child inherits whole routes that share no customer, and the customers left
// over are inserted. It replaces the first parent.
class Crossover {
public:
    explicit Crossover(Scratch& scratch) : scratch_(scratch) {}

    void combine_at_random(Solution& first, const Solution& second);
    void combine_longest(Solution& first, const Solution& second);

private:
    void begin();
    void inherit(const SharedRoute& route);
    void finish(const Solution& order, Solution& result);

    Scratch& scratch_;
    Solution child_;
    std::vector<char> served_;
    std::vector<std::pair<int, int>> ranking_;
};

}  // namespace routing::classic
