#include "apprentice/paper/model.hpp"

#include <fmt/format.h>

namespace apprentice::paper {
namespace {

std::string acceptance_name(std::uint32_t heuristic) {
    return fmt::format("acceptance.{}", heuristic);
}

void store(const neural::Layer& layer, const std::string& name, neural::Tensors& tensors) {
    tensors[name + ".weight"] = {{layer.outputs(), layer.inputs()}, layer.weights};
    tensors[name + ".bias"] = {{layer.outputs()}, layer.bias};
}

void store(const neural::Perceptron& network, const std::string& name, neural::Tensors& tensors) {
    store(network.hidden(), name + ".hidden", tensors);
    store(network.output(), name + ".output", tensors);
}

// Takes networks out of a file, and refuses tensors that are missing or misshapen.
class Loader {
public:
    Loader(const neural::ModelFile& model, std::string_view file_name)
        : tensors_(model.tensors), inputs_(model.card.input_ranges.size()), file_name_(file_name) {}

    neural::Perceptron network(const std::string& name, std::size_t outputs) const {
        const auto bias = tensors_.find(name + ".hidden.bias");
        // A width that is missing or out of range is refused as a wrong shape.
        const std::size_t hidden =
            std::clamp<std::size_t>(bias != tensors_.end() ? bias->second.values.size() : 0, 1,
                                    neural::Perceptron::max_hidden);
        return {layer(name + ".hidden", inputs_, hidden), layer(name + ".output", hidden, outputs)};
    }

    Acceptance acceptance(const std::string& name) const {
        const std::string constant = name + ".constant";
        if (!tensors_.contains(constant)) {
            return {network(name, acceptance_classes)};
        }
        return {std::nullopt, values(constant, {})[0] == 0 ? equal : worsening};
    }

private:
    neural::Layer layer(const std::string& name, std::size_t inputs, std::size_t outputs) const {
        return {values(name + ".weight", {outputs, inputs}), values(name + ".bias", {outputs})};
    }

    std::vector<float> values(const std::string& name,
                              const std::vector<std::size_t>& shape) const {
        return neural::values_of(tensors_, name, shape, file_name_);
    }

    const neural::Tensors& tensors_;
    std::size_t inputs_;
    std::string_view file_name_;
};

void check_card(const neural::ModelCard& card, std::string_view file_name) {
    if (card.design != design::paper) {
        throw jm::BadInput(fmt::format(
            "{}: the model has the design '{:.80}'; design=paper needs a model of its own, from "
            "'train apprentice --set design=paper'",
            file_name, card.design));
    }
    const auto distances = std::ranges::count(card.required_features, JM_FEATURE_POSITION_DISTANCE);
    if (card.input_ranges.size() != remembered_moves * (distances > 0 ? 2 : 1)) {
        throw jm::BadInput(fmt::format(
            "{}: the file is damaged: its input ranges do not match its features", file_name));
    }
}

}  // namespace

std::vector<std::uint32_t> choices_of(const jm::Brief& brief) {
    std::vector<std::uint32_t> choices;
    for (std::uint32_t heuristic = 0; heuristic < brief.heuristics().size(); ++heuristic) {
        if (brief.heuristics()[heuristic].kind != JM_CROSSOVER) {
            choices.push_back(heuristic);
        }
    }
    if (choices.empty()) {
        throw jm::BadInput("the apprentice needs a heuristic that is not a crossover");
    }
    return choices;
}

std::string save_model(const Model& model) {
    neural::ModelFile file{model.card, {}};
    store(model.selection, "selection", file.tensors);
    for (std::size_t choice = 0; choice < model.choices.size(); ++choice) {
        const Acceptance& acceptance = model.acceptance[choice];
        const std::string name = acceptance_name(model.choices[choice]);
        if (acceptance.network) {
            store(*acceptance.network, name, file.tensors);
        } else {
            file.tensors[name + ".constant"] = {{}, {static_cast<float>(acceptance.constant)}};
        }
    }
    return neural::write_model(file);
}

Model load_model(const jm::File& file, const jm::Brief& brief) {
    const neural::ModelFile stored = neural::read_model(file, learner_name);
    check_card(stored.card, file.name);
    neural::require_suitable(stored.card, file.name, brief);

    const Loader loader(stored, file.name);
    const std::vector<std::uint32_t> choices = choices_of(brief);
    Model model{stored.card, choices, loader.network("selection", choices.size()), {}};
    for (const std::uint32_t heuristic : choices) {
        model.acceptance.push_back(loader.acceptance(acceptance_name(heuristic)));
    }
    return model;
}

Scaling::Scaling(const std::vector<neural::InputRange>& ranges) {
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const float radius = ranges[i].high / 2 - ranges[i].low / 2;
        centre_[i] = ranges[i].high / 2 + ranges[i].low / 2;
        factor_[i] = std::isnormal(radius) ? 1 / radius : 0;
    }
}

}  // namespace apprentice::paper
