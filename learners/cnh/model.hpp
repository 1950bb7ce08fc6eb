// The configuration, weights and file of a CNH network.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "evolution/weights.hpp"
#include "journeyman/base.hpp"
#include "neural/model_file.hpp"

namespace cnh {

// CNH, and the baselines of its paper, which baselines/networks.hpp describes.
enum class Method : std::uint8_t { cnh, pmoco, drl_moa, ml_dam };
constexpr const char* learner_name(Method method) {
    return std::array{"cnh", "pmoco", "drl-moa", "ml-dam"}.at(static_cast<std::size_t>(method));
}
constexpr bool has_submodels(Method method) {
    return method == Method::drl_moa || method == Method::ml_dam;
}

inline constexpr std::size_t width = 128;
inline constexpr std::size_t heads = 8;
inline constexpr std::size_t head_width = width / heads;
inline constexpr std::size_t hidden_width = 512;
inline constexpr std::size_t max_layers = 24;
inline constexpr std::size_t max_nodes = 2000;
inline constexpr float logit_clip = 10;
inline constexpr float norm_epsilon = 1e-5F;
inline constexpr std::size_t condition_width = 32;
inline constexpr std::size_t hypernetwork_width = 256;
inline constexpr std::array hypernetwork_layers{"hyper.0", "hyper.1", "hyper.2"};
// In PMOCO, a tensor of this prefix holds the two bases of a decoder's matrix, one above the other.
inline constexpr std::string_view bases_prefix = "bases.";
// Attention scores are divided by the root of a head's width.
inline constexpr float attention_scale = 0.25F;
// Added to the score of a node that may not come next.
inline constexpr float closed = -1e30F;

// Each head adds this multiple of the distance bias to its scores, as in ALiBi (Press et al. 2022).
inline constexpr std::array<float, heads> head_slopes{0.25F, 0.5F, 1, 2, 3, 4, 6, 8};
inline constexpr float pointer_slope = 0.5F;
inline constexpr float preference_distance = 2;  // From any node, in units.
inline constexpr float least_unit = 1e-4F;
inline constexpr float distance_bound = 2;

// A problem as the network sees it.
struct Problem {
    bool capacitated = false;  // Vehicles carry demands from a depot; otherwise it is one tour.
    std::size_t objectives = 2;

    std::size_t pairs() const { return capacitated ? 1 : objectives; }
    std::size_t features() const { return capacitated ? 3 : 2 * objectives; }
    std::string domain() const { return capacitated ? "mocvrp" : "motsp"; }
    std::string describe() const;
    bool operator==(const Problem&) const = default;
};

// The choices stand in the order of their enumerators.
enum class Attention : std::uint8_t { dual, self, triple };
inline constexpr const char* attention_choices = "dual|self|triple";

using evolution::Scalarisation;
using evolution::scalarisation_choices;
std::string name_of(Scalarisation scalarisation);

struct ModelConfig {
    Problem problem;
    std::size_t layers = 6;
    Attention attention = Attention::dual;
    bool size_embedding = true;
    // Used for labels, rewards and the choice among rollouts.
    Scalarisation scalarisation = Scalarisation::weighted_sum;

    // The paper's network has none of these.
    // Conditional normalisation (FiLM): the preference adds to each normalisation's scale and
    // shift.
    bool conditioning = false;
    // A distance bias of -log(1 + distance / unit) in the attention and the pointer. The preference
    // weighs the distances, and the unit is the mean distance to a nearest neighbour. A node is one
    // unit from itself.
    bool locality = false;
    // A skip connection: the pointer also compares the current node with each key directly.
    bool shortcut = false;
    // On routes, the pointer adds the look-ahead features of vehicle.hpp, with weights projected
    // from the current node and the candidate.
    bool foresight = false;
    // Local attention, which needs locality; 0 sets no limit. In a softmax over all nodes, the
    // many far ones of a large instance outweigh the near. The depot counts as the nearest node.
    // In the encoder, a node attends to the preference and to so many nearest nodes.
    std::size_t neighbours = 0;
    // The decoder attends to, and chooses among, so many nearest open nodes; at the depot, all.
    std::size_t candidates = 0;
    // Training makes the preference and the depot outliers that set each channel's variance, and
    // their share of it would fall with the size. With this, which also needs locality, their share
    // in a normalisation stays as it is at 100 customers.
    bool weighted_norm = false;

    Method method = Method::cnh;

    float special_weight(std::size_t customers) const {
        return weighted_norm && customers > 100 ? static_cast<float>(customers) / 100 : 1;
    }
    bool is_local() const { return neighbours != 0 || candidates != 0; }
    bool limits_encoder(std::size_t nodes) const { return neighbours != 0 && neighbours < nodes; }
    bool operator==(const ModelConfig&) const = default;
};

// A network that was fine-tuned for one preference.
struct Submodel {
    evolution::Vector preference{};
    neural::Tensors weights;
};

struct Model {
    ModelConfig config;
    neural::Tensors weights;
    std::vector<Submodel> submodels{};
};

// Drawn as PyTorch draws the weights of its layers.
Model untrained(const ModelConfig& config, std::uint64_t seed);

// The same network in another configuration, which may differ in the scalarisation and in the
// limits of local attention, and may add `shortcut`, `foresight` and `weighted_norm`. Nothing if it
// differs otherwise.
std::optional<Model> reconfigured(const Model& model, const ModelConfig& config);

// Such as "encoder.3.".
std::string layer_prefix(std::size_t layer);

// The sinusoidal encoding of an instance's size, before its two layers.
std::vector<float> size_code(std::size_t customers);

// Writes the configuration to the card.
neural::ModelFile to_file(Model model, neural::ModelCard card);
ModelConfig read_config(const neural::ModelCard& card, std::string_view file_name);
// Takes the networks' tensors out of `file`, and leaves any others. Throws jm::BadInput if one is
// missing or misshapen.
Model take_model(neural::ModelFile& file, std::string_view file_name);
Model read_model(const jm::File& file, Method method);

}  // namespace cnh
