#include "cnh/training/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace cnh {
namespace {

constexpr const char* copy_prefix = "reptile.copy.";
constexpr const char* sum_prefix = "reptile.sum.";

neural::Tensors zeros_like(neural::Tensors tensors) {
    for (auto& [name, tensor] : tensors) {
        tensor = {tensor.shape, std::vector<float>(tensor.values.size())};
    }
    return tensors;
}

void add_multiple(const neural::Tensors& tensors, double factor, neural::Tensors& sums) {
    for (auto& [name, sum] : sums) {
        sum.half = false;
        std::ranges::transform(
            sum.values, tensors.at(name).values, sum.values.begin(),
            [&](float a, float b) { return static_cast<float>(a + factor * b); });
    }
}

}  // namespace

std::vector<Vector> transfer_order(std::size_t objectives, std::size_t count) {
    std::vector<Vector> all = evolution::lattice(objectives, count);
    std::ranges::sort(all, std::greater());
    // Rows of equal first weights go to and fro.
    bool backwards = false;
    for (auto row = all.begin(); row != all.end(); backwards = !backwards) {
        const auto end =
            std::find_if(row, all.end(), [&](const Vector& next) { return next[0] != (*row)[0]; });
        std::reverse(backwards ? row : end, end);
        row = end;
    }
    return all;
}

Schedule::Schedule(const Recipe& recipe, Model& model, const neural::Tensors& stored,
                   torch::Trainer& trainer)
    : recipe_(recipe), method_(model.config.method), model_(model), trainer_(trainer) {
    if (!has_submodels(method_)) {
        return;
    }
    // A checkpoint also holds the model itself, and four more tensors for each of its own.
    if (const std::size_t most = neural::max_tensors / (model.weights.size() + 1) - 5;
        recipe.submodels > most) {
        throw jm::BadInput(
            fmt::format("a file holds {} submodels of this size, not {}", most, recipe.submodels));
    }
    preferences_ = transfer_order(model.config.problem.objectives, recipe.submodels);
    if (method_ == Method::ml_dam) {
        sum_ = zeros_like(model.weights);
    }
    if (method_ == Method::ml_dam && !stored.empty()) {
        neural::Tensors copy = sum_;
        for (auto& [name, sum] : sum_) {
            sum.values = neural::values_of(stored, sum_prefix + name, sum.shape, "the checkpoint");
            copy[name].values =
                neural::values_of(stored, copy_prefix + name, sum.shape, "the checkpoint");
        }
        trainer.load(copy);
    }
}

Vector Schedule::preference_of(std::uint64_t number) const {
    if (number >= recipe_.first_finetune_batch()) {
        return preferences_[(number - recipe_.first_finetune_batch()) / recipe_.finetune_batches];
    }
    if (method_ == Method::drl_moa) {
        return preferences_.front();
    }
    const std::size_t objectives = model_.config.problem.objectives;
    jm::Random random =
        recipe_.generator(Stream::shared_preference,
                          method_ == Method::ml_dam ? recipe_.stage_of(number).first : number);
    if (method_ == Method::pmoco && objectives == 3 && random.chance(0.5)) {
        Vector corner{};
        corner[random.below(objectives)] = 1;
        return corner;
    }
    return recipe_.draw_preference(objectives, random);
}

std::optional<Vector> Schedule::begin(std::uint64_t number) {
    if (number == recipe_.stage_of(number).first) {
        trainer_.reset_moments();
        if (method_ == Method::ml_dam) {
            trainer_.load(model_.weights);
        }
    }
    if (method_ == Method::cnh) {
        return {};
    }
    const Vector preference = preference_of(number);
    if (method_ == Method::pmoco) {
        trainer_.set_preference(preference);
    }
    return preference;
}

void Schedule::end(std::uint64_t number) {
    if (const auto [first, count] = recipe_.stage_of(number); number + 1 != first + count) {
        return;
    }
    if (number >= recipe_.first_finetune_batch()) {
        model_.submodels.push_back({preference_of(number), trainer_.model().weights});
        for (auto& [name, tensor] : model_.submodels.back().weights) {
            tensor.halve();
        }
    } else if (method_ == Method::ml_dam) {
        end_task(number / recipe_.inner_batches, number + 1 == recipe_.reinforce_batches);
    }
}

// The meta-model moves towards the mean of the copies, by a step that falls linearly from 1 to 0.
void Schedule::end_task(std::uint64_t task, bool last) {
    add_multiple(trainer_.model().weights, 1, sum_);
    add_multiple(model_.weights, -1, sum_);
    if (const std::uint64_t copies = task % recipe_.tasks + 1; copies == recipe_.tasks || last) {
        const auto before = static_cast<double>((task + 1 - copies) * recipe_.inner_batches);
        const double step = 1 - before / static_cast<double>(recipe_.reinforce_batches);
        add_multiple(sum_, step / static_cast<double>(copies), model_.weights);
        sum_ = zeros_like(std::move(sum_));
    }
}

neural::Tensors Schedule::store() {
    neural::Tensors stored = trainer_.moments();
    neural::Tensors weights = trainer_.model().weights;
    if (method_ != Method::ml_dam) {
        model_.weights = std::move(weights);
        return stored;
    }
    for (auto& [name, tensor] : weights) {
        stored[copy_prefix + name] = std::move(tensor);
        stored[sum_prefix + name] = sum_.at(name);
    }
    return stored;
}

}  // namespace cnh
