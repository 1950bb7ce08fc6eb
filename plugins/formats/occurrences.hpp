#pragma once

#include <vector>

namespace formats {

// Counts how often a solution names each item from 0 to size - 1. In a permutation that is once.
class Occurrences {
public:
    explicit Occurrences(int size) : times_(size) {}

    int size() const { return static_cast<int>(times_.size()); }
    // Returns how often it has now been named, and 0 if there is no such item.
    int add(int item) { return item >= 0 && item < size() ? ++times_[item] : 0; }
    int times(int item) const { return times_[item]; }

    std::vector<int> missing() const {
        std::vector<int> items;
        for (int item = 0; item < size(); ++item) {
            if (times_[item] == 0) {
                items.push_back(item);
            }
        }
        return items;
    }

private:
    std::vector<int> times_;
};

}  // namespace formats
