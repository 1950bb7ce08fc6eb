// The split of the instances into training and held-out ones, with the teachers' runs on them.
#pragma once

#include <string>
#include <vector>

#include "journeyman/learner.hpp"

namespace apprentice::transfer {

struct InstanceRuns {
    std::string hash;
    std::string signature;
    // Null where it cannot be searched: it was not kept, or has several objectives.
    jm::Practice::Exercise handle;
    std::vector<std::size_t> runs;
    bool held_out = false;
};

using InstanceSplit = std::vector<InstanceRuns>;

// A search of the length that the user chose for training.
jm::Practice::Request training_search(const jm::Training& training, std::uint64_t seed);

// Takes the instances of the recorded runs and those that the user gave, and generates more if none
// were given. A third are held out. Where no teacher was recorded on one, the teachers search now.
// Throws jm::BadInput unless there is one to learn on and one to hold out.
InstanceSplit split_instances(const jm::Training& training);

}  // namespace apprentice::transfer
