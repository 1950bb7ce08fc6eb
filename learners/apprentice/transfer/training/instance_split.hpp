// The split of the instances into those for training, validation and the test, with the teachers'
// runs on them.
#pragma once

#include <string>
#include <vector>

#include "journeyman/learner.hpp"

namespace apprentice::transfer {

enum class Part { training, validation, test };

struct InstanceRuns {
    std::string hash;
    std::string signature;
    // Null where it cannot be searched: it was not kept, or has several objectives.
    jm::Practice::Exercise handle;
    std::vector<std::size_t> runs;
    Part part = Part::training;
};

using InstanceSplit = std::vector<InstanceRuns>;  // Sorted by signature.

inline bool has_one_set(const InstanceSplit& split) {
    return split.front().signature == split.back().signature;
}

// The longest search, of the length that the user chose for training.
jm::Practice::Request training_search(const jm::Training& training, std::uint64_t seed);

// A resumed training has imitated already.
bool imitates(const jm::Training& training);

// Takes the instances of the recorded runs and those that the user gave, and generates more if none
// were given. A third are held out, half of them for the test if there are enough. Where no teacher
// was recorded, the teachers search now. Throws jm::BadInput unless there is one to learn on and
// one to hold out.
InstanceSplit split_instances(const jm::Training& training);

}  // namespace apprentice::transfer
