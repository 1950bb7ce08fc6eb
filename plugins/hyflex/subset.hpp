// Solutions that are subsets, and the plain tables that their instances come in.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/reader.hpp"

namespace hyflex {

// 1 for a member, and 0 otherwise.
using Subset = std::vector<std::uint8_t>;

// Numbered from 1.
std::vector<int> members(const Subset& subset);
int count_differences(const Subset& a, const Subset& b);

// A comment, then the members, one to a line. `thing` names one in messages, as in "item".
std::string write_subset(const Subset& subset, std::string_view comment);
Subset read_subset(jm::File file, std::string_view thing, int count);

// The whole lines within the only file's first few thousand bytes.
jm::File first_lines(jm::Files files);
// Whether a line follows that does not begin with a number; or one that has no number at all.
// The reader moves up to it, so that `skip_line` passes over it.
bool title_follows(jm::Reader& reader);
bool heading_follows(jm::Reader& reader);
// How many values are left on the line of the next one.
std::size_t values_on_line(jm::Reader reader);

}  // namespace hyflex
