// What each method does between the trainer's updates.
#pragma once

#include <optional>

#include "cnh/torch/trainer.hpp"

namespace cnh {

// The lattice of so many preferences, in an order in which each follows a neighbour.
std::vector<Vector> transfer_order(std::size_t objectives, std::size_t count);

class Schedule {
public:
    // It keeps `model` and `trainer`. `stored` comes from a checkpoint, or is empty.
    Schedule(const Recipe& recipe, Model& model, const neural::Tensors& stored,
             torch::Trainer& trainer);

    // Readies the trainer for a batch, and returns the preference that its instances share, if any.
    std::optional<Vector> begin(std::uint64_t number);
    // Follows the batch's update.
    void end(std::uint64_t number);
    // Brings the model up to date, and returns what else a checkpoint needs.
    neural::Tensors store();

private:
    Vector preference_of(std::uint64_t number) const;
    void end_task(std::uint64_t task, bool last);

    const Recipe& recipe_;
    Method method_;
    Model& model_;  // In ML-DAM its weights are the meta-model's, and the trainer has a copy.
    torch::Trainer& trainer_;
    std::vector<Vector> preferences_;  // Of the submodels.
    neural::Tensors sum_;              // Of the changes that this iteration's tasks made.
};

}  // namespace cnh
