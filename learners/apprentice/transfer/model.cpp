#include "apprentice/transfer/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "apprentice/designs.hpp"

namespace apprentice::transfer {
namespace {

using Shape = std::vector<std::size_t>;

constexpr std::string_view priors_prefix = "priors.";
constexpr std::string_view iterate_prefix = "iterate.";
constexpr const char* readout_name = "readout.weight";

// Calls visit(name, shape, values) with each tensor of a fixed shape but the readout's matrix.
void each_tensor(auto& weights, auto visit) {
    Network::each_layer(weights.network, [&](const std::string& name, auto& layer) {
        const std::size_t outputs = layer.bias.size();
        visit(name + ".weight", Shape{outputs, layer.weight.size() / outputs}, layer.weight);
        visit(name + ".bias", Shape{outputs}, layer.bias);
    });
    visit("readout.trust", Shape{mixing_weight::count}, weights.readout.mixing_weights);
}

Shape readout_shape() { return {global_feature::count, control::count}; }

// In release 0.1.0 only the temperature depended on the state. The controls that it lacked keep
// their untrained weights.
void convert_first_readout(const neural::Tensors& tensors, std::string_view file_name,
                           Readout& readout) {
    const auto part = [&](const std::string& name, std::size_t size) {
        return neural::values_of(tensors, "readout." + name, {size}, file_name);
    };
    readout.weight = untrained_weights().readout.weight;
    std::ranges::copy(part("traits", 20), &readout.at(action_feature::usage));
    std::ranges::copy(part("sharpness", 4), &readout.at(control::sharpness));
    const std::vector<float> temperature = part("standings", global_feature::network_inputs);
    for (std::size_t feature = 0; feature < temperature.size(); ++feature) {
        readout.at(control::temperature, feature) = temperature[feature];
    }
    const std::vector<float> rest = part("habits", 4);
    readout.at(control::burst) = std::clamp(rest[0], -3.0F, 3.0F);
    readout.at(control::novelty) = rest[1];
    readout.at(control::prior_count) = rest[2];
    readout.at(control::return_to_best) = rest[3];
}

neural::ModelFile file_of(const Model& model) {
    neural::ModelFile file{model.card, {}};
    file.card.learner = learner_name;
    file.card.design = design::transfer;
    each_tensor(model.weights,
                [&](const std::string& name, const Shape& shape, const auto& values) {
                    file.tensors[name] = {shape, {values.begin(), values.end()}};
                });
    const auto& readout = model.weights.readout.weight;
    file.tensors[readout_name] = {readout_shape(), {readout.begin(), readout.end()}};
    for (const auto& [signature, priors] : model.weights.priors) {
        file.tensors[std::string(priors_prefix) + signature] = {{priors.size()}, priors};
    }
    return file;
}

Model model_of(const neural::ModelFile& stored, std::string_view file_name) {
    if (stored.card.design != design::transfer) {
        throw jm::BadInput(fmt::format("{}: the model has the design '{:.80}', not '{}'", file_name,
                                       stored.card.design, design::transfer));
    }
    Model model{stored.card, {}};
    each_tensor(model.weights, [&](const std::string& name, const Shape& shape, auto& values) {
        std::ranges::copy(neural::values_of(stored.tensors, name, shape, file_name),
                          values.begin());
    });
    if (stored.tensors.contains("readout.traits")) {
        convert_first_readout(stored.tensors, file_name, model.weights.readout);
    } else {
        std::ranges::copy(
            neural::values_of(stored.tensors, readout_name, readout_shape(), file_name),
            model.weights.readout.weight.begin());
    }
    for (const auto& [name, tensor] : stored.tensors) {
        if (name.starts_with(priors_prefix)) {
            model.weights.priors[name.substr(priors_prefix.size())] = tensor.values;
        }
    }
    return model;
}

}  // namespace

std::string save_model(const Model& model) { return neural::write_model(file_of(model)); }

Model load_model(const jm::File& file) {
    return model_of(neural::read_model(file, learner_name), file.name);
}

std::string save_checkpoint(const Checkpoint& checkpoint) {
    neural::ModelFile file = file_of(checkpoint.incumbent);
    for (const auto& [name, tensor] : file_of({{}, checkpoint.iterate}).tensors) {
        file.tensors[std::string(iterate_prefix) + name] = tensor;
    }
    return neural::write_model(file);
}

Checkpoint load_checkpoint(const jm::File& file) {
    const neural::ModelFile stored = neural::read_model(file, learner_name);
    neural::ModelFile iterate{stored.card, {}};
    for (const auto& [name, tensor] : stored.tensors) {
        if (name.starts_with(iterate_prefix)) {
            iterate.tensors[name.substr(iterate_prefix.size())] = tensor;
        }
    }
    return {model_of(stored, file.name), model_of(iterate, file.name).weights};
}

}  // namespace apprentice::transfer
