#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tours/search/links.hpp"

namespace tour {

// A trial child of the current tour: AB-cycles cut it into subtours, which are merged. A trial
// takes time for its changed edges and its smaller subtours, and none for the rest of the tour.
class Offspring {
public:
    struct Change {
        int from;
        int to;
        int sign;  // 1 for an added edge, -1 for a removed one.
    };

    explicit Offspring(Workspace& space) : space_(space) {}

    // Precedes the trials, if the current tour has changed in any other way.
    void begin();
    // Whether the current tour has the edges that the cycle removes, and none that it adds.
    bool admits(std::span<const int> cycle) const;
    void trade(std::span<const int> cycle);
    void find_subtours();
    // Whether the nodes lie on more than one of the subtours that were last found.
    bool spans_subtours(std::span<const int> nodes) const;
    // Merges the subtours into one tour. Gives up if that would cost `most` or more.
    bool merge(double most);
    const std::vector<Change>& changes() const { return changes_; }

    // Each ends the trial. `commit` needs a whole tour, and makes it the current one.
    void commit();
    void undo();

private:
    // It replaces inner-beside and before-outer by inner-outer and before-beside.
    struct Exchange {
        double cost;
        int inner = Links::none;
        int outer = Links::none;
        int before = Links::none;
        int beside = Links::none;
    };

    void change(int from, int to, int sign);
    void cut();
    int segment(int node) const;
    int length(int segment) const;
    int subtour(int node) const { return subtours_[segment(node)]; }
    Exchange cheapest_merge(int label, double most);
    void search_from(int inner, Exchange& best);
    void consider(int inner, const Candidate& outer, Exchange& best);

    Workspace& space_;
    Links child_;
    std::vector<Change> changes_;
    std::vector<int> cuts_;      // The rising positions after which the current tour is cut.
    std::vector<int> subtours_;  // For the segment after each cut, a label: one of the segments.
    std::vector<int> sizes_;     // By label; 0 for the other segments.
    std::vector<std::uint8_t> inside_;
    Order nodes_;  // Of the subtour that is being merged, or of the stretch that is being written.
};

}  // namespace tour
