#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/occurrences.hpp"
#include "hyflex/rows.hpp"

namespace hyflex {

// Checks that a solution file names each of the items numbered 1 to `count` exactly once.
class PermutationCheck {
public:
    PermutationCheck(std::string_view thing, int count) : thing_(thing), named_(count) {}

    // Whether the number is known and new.
    bool admit(const Row& row, int number);
    // The row's numbers that are admitted, counted from 0. A caption that ends in ':' is skipped.
    std::vector<int> admit_all(const Row& row);
    // Ends the check, and gives the items that were never named, counted from 0.
    std::vector<int> close();

    // Records another violated constraint.
    void add_fault(std::string fault);
    int faults() const { return faults_; }
    // One message for each of the first faults, and one for the rest.
    void report(jm::Sink sink, std::string_view suffix = "") const;

private:
    std::string_view thing_;
    formats::Occurrences named_;
    std::vector<std::string> messages_;
    int faults_ = 0;
};

}  // namespace hyflex
