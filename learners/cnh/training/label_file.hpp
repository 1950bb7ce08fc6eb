// Labelled instances as a file, for training where there is no domain. docs/cnh-gpu.md has the
// format.
#pragma once

#include <string>
#include <vector>

#include "cnh/training/source.hpp"

namespace cnh {

// So many nodes in all keep a file under the host's limit of 1 GiB.
inline constexpr std::size_t most_labelled_nodes = 30'000'000;

struct LabelFile {
    Problem problem;
    Scalarisation scalarisation = Scalarisation::weighted_sum;
    std::vector<neural::TrainingInstance> given;
    std::vector<Label> labels;
};

std::string write_labels(const LabelFile& file);

// Joins the files. Throws jm::BadInput unless they are for one problem and scalarisation, each has
// labels, and each label solves its instance.
LabelFile read_labels(const std::vector<jm::File>& files);

}  // namespace cnh
