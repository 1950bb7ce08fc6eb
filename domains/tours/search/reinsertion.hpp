#pragma once

#include <vector>

#include "tours/search/links.hpp"

namespace tour {

// Ruin and recreate: takes nodes that lie close together out of the current tour, and puts them
// back in random order, each where it costs least.
class Reinsertion {
public:
    explicit Reinsertion(Workspace& space) : space_(space), absent_(space.problem.size()) {}

    void apply(int count);

private:
    void remove(int node);
    void insert(int node);

    Workspace& space_;
    Links links_;
    std::vector<int> removed_;
    std::vector<bool> absent_;
    int gap_ = 0;  // A node that is present, beside the last one removed.
};

}  // namespace tour
