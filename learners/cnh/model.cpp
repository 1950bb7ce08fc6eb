#include "cnh/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "cnh/vehicle.hpp"
#include "journeyman/random.hpp"

namespace cnh {
namespace {

using Json = nlohmann::json;

// A tensor is initialised uniformly in centre +- spread.
struct TensorSpec {
    std::string name;
    std::vector<std::size_t> shape;
    double spread = 0;
    double centre = 0;
};

std::vector<TensorSpec> tensor_specs(const ModelConfig& config) {
    std::vector<TensorSpec> all;
    const auto linear = [&](const std::string& name, std::size_t inputs, std::size_t outputs,
                            bool biased) {
        const double spread = 1 / std::sqrt(static_cast<double>(inputs));
        all.push_back({name + ".weight", {outputs, inputs}, spread});
        if (biased) {
            all.push_back({name + ".bias", {outputs}, spread});
        }
    };
    const auto square = [&](const std::string& prefix, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            linear(prefix + name, width, width, false);
        }
    };

    const Problem& problem = config.problem;
    linear("embed.node", problem.features(), width, true);
    linear("embed.preference", problem.objectives, width, true);
    if (problem.capacitated) {
        linear("embed.depot", 2, width, true);
    }
    if (config.conditioning) {
        // A wide range, so that the units' nonlinearities lie at different preferences from the
        // start.
        all.push_back({"embed.condition.weight", {condition_width, problem.objectives}, 2});
        all.push_back({"embed.condition.bias", {condition_width}, 1});
    }
    for (std::size_t layer = 0; layer < config.layers; ++layer) {
        const std::string prefix = layer_prefix(layer);
        square(prefix, {"query", "key", "value"});
        if (config.attention != Attention::self) {
            square(prefix, {"cross"});
        }
        if (config.attention == Attention::triple) {
            square(prefix, {"back.query", "back.key", "back.value"});
        }
        linear(prefix + "combine", width, width, true);
        linear(prefix + "expand", width, hidden_width, true);
        linear(prefix + "contract", hidden_width, width, true);
        for (const char* norm : {"norm1", "norm2"}) {
            all.push_back({prefix + norm + ".weight", {width}, 0, 1});
            all.push_back({prefix + norm + ".bias", {width}});
            if (config.conditioning) {
                linear(prefix + norm + ".condition", condition_width, 2 * width, false);
            }
        }
    }
    if (config.size_embedding) {
        linear("size.expand", width, 2 * width, true);
        linear("size.contract", 2 * width, width, true);
    }
    const std::size_t first_of_decoder = all.size();
    square("decoder.", {"current", "key", "value", "combine"});
    if (problem.capacitated) {
        // One column of the paper's projection of a node and the load, so it starts as small.
        all.push_back({"decoder.load.weight", {width, 1}, 1 / std::sqrt(width + 1.0)});
    } else {
        square("decoder.", {"first"});
    }
    // Initialised to zero, so that adding them leaves a trained network's outputs unchanged.
    if (config.shortcut) {
        all.push_back({"decoder.shortcut.weight", {width, width}});
    }
    if (config.foresight) {
        all.push_back({"decoder.cues.weight", {2 * look_ahead_count, width}});
    }
    if (config.method == Method::pmoco) {
        const std::size_t matrices = all.size() - first_of_decoder;
        for (TensorSpec& spec : std::span(all).last(matrices)) {
            spec.name.insert(0, bases_prefix);
            spec.shape.front() *= 2;
        }
        linear(hypernetwork_layers[0], problem.objectives, hypernetwork_width, true);
        linear(hypernetwork_layers[1], hypernetwork_width, hypernetwork_width, true);
        linear(hypernetwork_layers[2], hypernetwork_width, 2 * matrices, true);
        all.back().centre = std::sqrt(0.5);  // A sum of two bases then varies as one does.
    }
    return all;
}

std::string submodel_prefix(std::size_t index) { return fmt::format("submodel.{}.", index); }

Method method_of(std::string_view learner) {
    for (const Method method : {Method::pmoco, Method::drl_moa, Method::ml_dam}) {
        if (learner == learner_name(method)) {
            return method;
        }
    }
    return Method::cnh;
}

template <class Enum>
std::string name_of(Enum value, const char* choices) {
    return jm::split(choices).at(static_cast<std::size_t>(value));
}

template <class Enum>
Enum value_of(const Json& name, const char* choices) {
    const std::vector<std::string> names = jm::split(choices);
    const auto found = std::ranges::find(names, name.get<std::string>());
    if (found == names.end()) {
        throw std::out_of_range(choices);
    }
    return static_cast<Enum>(found - names.begin());
}

}  // namespace

ModelConfig read_config(const neural::ModelCard& card, std::string_view file_name) {
    try {
        const Json stored = Json::parse(card.design);
        // An object stands in place of `true`, so that a program that cannot heed it refuses it.
        const Json& locality = stored.at("locality");
        const auto limit = [&](const char* key) {
            return locality.is_object() ? locality.at(key).get<std::size_t>() : 0;
        };
        const ModelConfig config{
            {card.domain == "mocvrp", stored.at("objectives")},
            stored.at("layers"),
            value_of<Attention>(stored.at("attention"), attention_choices),
            stored.at("size_embedding"),
            value_of<Scalarisation>(stored.at("scalarisation"), scalarisation_choices),
            stored.at("conditioning"),
            locality.is_object() || locality.get<bool>(),
            stored.at("shortcut"),
            stored.at("foresight"),
            limit("neighbours"),
            limit("candidates"),
            locality.is_object() && locality.at("weighted_norm").get<bool>(),
            method_of(card.learner)};
        const Problem& problem = config.problem;
        if (problem.domain() != card.domain || problem.objectives < 2 ||
            problem.objectives > (problem.capacitated ? 2 : 3) || config.layers > max_layers ||
            (config.foresight && !problem.capacitated) ||
            std::max(config.neighbours, config.candidates) > max_nodes) {
            throw std::out_of_range("design");
        }
        return config;
    } catch (const std::exception&) {
        throw jm::BadInput(
            fmt::format("{}: the model's design is damaged, or newer than this program: {:.200}",
                        file_name, card.design));
    }
}

std::string name_of(Scalarisation scalarisation) {
    return name_of(scalarisation, scalarisation_choices);
}

std::string Problem::describe() const {
    return capacitated ? domain() : fmt::format("{} with {} objectives", domain(), objectives);
}

std::string layer_prefix(std::size_t layer) { return fmt::format("encoder.{}.", layer); }

Model untrained(const ModelConfig& config, std::uint64_t seed) {
    jm::Random random(seed);
    Model model{config, {}};
    for (const TensorSpec& spec : tensor_specs(config)) {
        neural::Tensor& tensor = model.weights[spec.name];
        tensor.shape = spec.shape;
        tensor.values.resize(spec.shape.front() * (spec.shape.size() > 1 ? spec.shape[1] : 1));
        for (float& value : tensor.values) {
            value = static_cast<float>(spec.centre + random.uniform(-spec.spread, spec.spread));
        }
    }
    return model;
}

std::optional<Model> reconfigured(const Model& model, const ModelConfig& config) {
    ModelConfig reachable = model.config;
    reachable.scalarisation = config.scalarisation;
    reachable.neighbours = config.neighbours;
    reachable.candidates = config.candidates;
    reachable.weighted_norm |= config.weighted_norm;
    reachable.shortcut |= config.shortcut;
    reachable.foresight |= config.foresight;
    if (reachable != config) {
        return {};
    }
    Model grown{config, model.weights};
    grown.weights.merge(untrained(config, 0).weights);
    return grown;
}

std::vector<float> size_code(std::size_t customers) {
    std::vector<float> code(width);
    const std::size_t tens = customers / 10;
    for (std::size_t channel = 0; tens > 0 && channel < width; channel += 2) {
        const double angle =
            static_cast<double>(tens) / std::pow(10'000, static_cast<double>(channel) / width);
        code[channel] = static_cast<float>(std::sin(angle));
        code[channel + 1] = static_cast<float>(std::cos(angle));
    }
    return code;
}

neural::ModelFile to_file(Model model, neural::ModelCard card) {
    const ModelConfig& config = model.config;
    card.learner = learner_name(config.method);
    card.domain = config.problem.domain();
    card.required_features = {"coordinates", JM_FEATURE_SEQUENCES};
    if (config.problem.capacitated) {
        card.required_features.insert(card.required_features.end(), {"demands", "capacity"});
    }
    const Json limits{{"neighbours", config.neighbours},
                      {"candidates", config.candidates},
                      {"weighted_norm", config.weighted_norm}};
    card.design = Json{{"objectives", config.problem.objectives},
                       {"layers", config.layers},
                       {"attention", name_of(config.attention, attention_choices)},
                       {"size_embedding", config.size_embedding},
                       {"scalarisation", name_of(config.scalarisation)},
                       {"conditioning", config.conditioning},
                       {"locality",
                        config.is_local() || config.weighted_norm ? limits : Json(config.locality)},
                       {"shortcut", config.shortcut},
                       {"foresight", config.foresight}}
                      .dump();
    for (std::size_t index = 0; Submodel& submodel : model.submodels) {
        const std::string prefix = submodel_prefix(index++);
        const auto preference = std::span(submodel.preference).first(config.problem.objectives);
        submodel.weights["preference"] = {{preference.size()},
                                          {preference.begin(), preference.end()}};
        for (auto& [name, tensor] : submodel.weights) {
            model.weights[prefix + name] = std::move(tensor);
        }
    }
    return {std::move(card), std::move(model.weights)};
}

Model take_model(neural::ModelFile& file, std::string_view file_name) {
    Model model{read_config(file.card, file_name), {}};
    const auto take = [&](const std::string& name, const std::vector<std::size_t>& shape) {
        neural::values_of(file.tensors, name, shape, file_name);
        return std::move(file.tensors.extract(name).mapped());
    };
    const auto take_network = [&](const std::string& prefix) {
        neural::Tensors weights;
        for (const TensorSpec& spec : tensor_specs(model.config)) {
            weights[spec.name] = take(prefix + spec.name, spec.shape);
        }
        return weights;
    };
    model.weights = take_network("");
    for (std::string prefix = submodel_prefix(0);
         has_submodels(model.config.method) && file.tensors.contains(prefix + "preference");
         prefix = submodel_prefix(model.submodels.size())) {
        Submodel& submodel = model.submodels.emplace_back();
        std::ranges::copy(take(prefix + "preference", {model.config.problem.objectives}).values,
                          submodel.preference.begin());
        submodel.weights = take_network(prefix);
    }
    return model;
}

Model read_model(const jm::File& file, Method method) {
    neural::ModelFile stored = neural::read_model(file, learner_name(method));
    return take_model(stored, file.name);
}

}  // namespace cnh
