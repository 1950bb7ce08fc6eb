#include "cnh/training/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "cnh/rollout_engine.hpp"

namespace cnh {
namespace {

constexpr double warm_up_batches = 100;
constexpr double least_weight = 1e-6;

std::vector<std::size_t> read_sizes(std::string_view list) {
    std::vector<std::size_t> sizes;
    for (const std::string& word : jm::split(list, ',')) {
        std::size_t& size = sizes.emplace_back();
        const char* end = word.data() + word.size();
        const char* begin = word.data() + std::min(word.find_first_not_of(' '), word.size());
        size = std::from_chars(begin, end, size).ptr == end ? size : 0;
    }
    if (sizes.empty() || std::ranges::min(sizes) < 4 ||
        std::ranges::max(sizes) > largest_training_size) {
        throw jm::BadInput(
            fmt::format("'sizes' must list whole numbers from 4 to {}, as in 20,50, not '{}'",
                        largest_training_size, list));
    }
    return sizes;
}

using namespace jm::parameter;

jm::Parameters imitation_parameters() {
    return {integer("imitation", "10000", 0, 1e9, "Batches that imitate the expert 'anneal'."),
            real("imitation_rate", "0.003", 0, 1,
                 "Their highest learning rate. Adam wants about 0.001."),
            integer("effort", "", 1, 1e6,
                    "The expert's steps per customer; by default 5 for tours and 50 for routes."),
            files("labels",
                  "Exported instances and labels to train on, in place of a domain's. Commas part "
                  "several files.")};
}

// Without imitation, reinforcement learning starts from nothing, and needs more and larger steps.
jm::Parameters reinforcement_parameters(bool imitates) {
    return {integer("reinforce", imitates ? "1000" : "10000", 0, 1e9,
                    "Batches of reinforcement learning."),
            choice("loss", "reinforce", loss_choices,
                   "Theirs: the paper's REINFORCE, or POCCO's loss over pairs of rollouts."),
            real("reinforce_rate", imitates ? "0.0001" : "0.001", 0, 1,
                 "Their learning rate, but for the last tenth."),
            integer("starts", "", 2, largest_full_size,
                    "Their rollouts for each instance; by default one from every customer."),
            boolean("scaled_advantages", true,
                    "Whether their advantages are divided by their spread on each instance. The "
                    "paper's are not.")};
}

jm::Parameters reptile_parameters() {
    return {integer("tasks", "5", 1, 1000, "The preferences of an iteration of Reptile."),
            integer("inner", "100", 1, 1e6, "The batches for each of them.")};
}

jm::Parameters submodel_parameters() {
    return {integer("submodels", "21", 2, 1000,
                    "The preferences that get a network each. Three objectives take the next "
                    "whole lattice."),
            integer("finetune", "100", 1, 1e6, "The batches for each of them.")};
}

jm::Parameters network_parameters() {
    return {
        boolean("stochastic_preferences", true,
                "Whether the network sees preferences as drawn, and not scaled to sum to 1."),
        choice("attention", "dual", attention_choices,
               "The paper's; without its cross-attention; or with one more, back to the nodes."),
        boolean("size_embedding", true, "Whether the decoder is told the instance's size."),
        boolean("conditioning", true,
                "Whether the preference steers every normalisation. The paper's does not."),
        boolean("locality", true,
                "Whether attention and the pointer favour near nodes. The paper's do not."),
        integer("neighbours", "128", 0, max_nodes,
                "With locality, a node attends to so many nearest nodes, or with 0 to all."),
        integer("candidates", "16", 0, max_nodes,
                "With locality, the decoder sees so many nearest open nodes, or with 0 all."),
        boolean("weighted_norm", true,
                "With locality, whether the preference and the depot keep their share of each "
                "normalisation beyond 100 customers."),
        boolean("shortcut", true,
                "Whether the pointer also sees the current node directly. The paper's does not."),
        boolean("foresight", true,
                "Whether the pointer on routes sees what a step does to the longest route and the "
                "load. The paper's does not.")};
}

// Reinforcement learning takes seconds for a batch of 100 customers on a processor.
jm::Parameters common_parameters(bool imitates) {
    return {
        integer("layers", "6", 1, max_layers, "The encoder's layers."),
        choice("optimiser", "muon", optimiser_choices,
               "The paper's Adam; or Muon for the large matrices and Adam for the rest."),
        integer("batch", "32", 1, 4096, "The instances in a batch; fewer beyond 200 customers."),
        string("sizes", imitates ? "20,40,60,80,100" : "20",
               "Each generated batch has one of these sizes."),
        choice("scalarisation", "", scalarisation_choices,
               "What labels, rewards and the choice among rollouts go by; the weighted sum in a "
               "new model."),
        integer("interval", "200", 1, 1e9, "The batches between validations and checkpoints."),
        choice("device", "auto", device_choices,
               "Where LibTorch computes. 'auto' takes a GPU if it has one."),
        integer("memory", "4", 1, 1024, "About so many gigabytes of a GPU are used at a time."),
        integer("threads", "1", 1, 256, "LibTorch's threads, if more than --threads.")};
}

}  // namespace

jm::Parameters recipe_parameters(Method method) {
    jm::Parameters all;
    const auto add = [&](bool wanted, const jm::Parameters& more) {
        all.insert(all.end(), more.begin(), wanted ? more.end() : more.begin());
    };
    add(method == Method::cnh, imitation_parameters());
    add(true, reinforcement_parameters(method == Method::cnh));
    add(method == Method::ml_dam, reptile_parameters());
    add(has_submodels(method), submodel_parameters());
    add(method != Method::drl_moa,
        {real("skew", "1", 0.1, 10,
              "The power to which each drawn first weight is raised. Above 1, the other objectives "
              "get more practice.")});
    add(method == Method::cnh, network_parameters());
    add(true, common_parameters(method == Method::cnh));
    return all;
}

Recipe::Stage Recipe::stage_of(std::uint64_t number) const {
    const auto part = [number](std::uint64_t first, std::uint64_t end, std::uint64_t each) {
        first += (number - first) / each * each;
        return Stage{first, std::min(each, end - first)};
    };
    return number < imitation_batches ? Stage{0, imitation_batches}
           : number < first_finetune_batch()
               ? part(imitation_batches, first_finetune_batch(),
                      inner_batches != 0 ? inner_batches : reinforce_batches)
               : part(first_finetune_batch(), batches(), finetune_batches);
}

double Recipe::rate(std::uint64_t number) const {
    if (number >= imitation_batches) {
        const auto [first, count] = stage_of(number);
        return 10 * (number - first) >= 9 * count ? reinforce_rate / 10 : reinforce_rate;
    }
    const auto done = static_cast<double>(number);
    return imitation_rate * std::min((done + 1) / warm_up_batches,
                                     1 - done / static_cast<double>(imitation_batches));
}

std::size_t Recipe::instances_of(std::size_t customers) const {
    return std::clamp<std::size_t>(batch * largest_full_size / customers, 1, batch);
}

std::size_t Recipe::starts_of(std::size_t customers) const {
    constexpr std::size_t most_scores = largest_full_size * largest_full_size * largest_full_size;
    return std::min(reinforce_starts != 0 ? reinforce_starts : customers,
                    most_scores / (customers * customers));
}

Vector Recipe::draw_preference(std::size_t objectives, jm::Random& random) const {
    Vector preference{};
    std::generate_n(preference.begin(), objectives,
                    [&] { return random.uniform(least_weight, 1); });
    preference[0] = std::max(std::pow(preference[0], skew), least_weight);
    return stochastic_preferences ? preference : summing_to_one(preference, objectives);
}

Recipe read_recipe(const ModelConfig& config, const jm::Settings& settings, std::uint64_t seed) {
    const auto count = [&](const char* key) {
        return static_cast<std::size_t>(settings.integer(key));
    };
    Recipe recipe{.seed = seed,
                  .sizes = read_sizes(settings.string("sizes")),
                  .batch = count("batch"),
                  .stochastic_preferences = false,
                  .skew = config.method != Method::drl_moa ? settings.real("skew") : 1,
                  .optimiser = settings.choice<Optimiser>("optimiser"),
                  .reinforce_batches = count("reinforce"),
                  .reinforce_rate = settings.real("reinforce_rate"),
                  .reinforce_starts = count("starts"),
                  .scaled_advantages = settings.boolean("scaled_advantages"),
                  .loss = settings.choice<Loss>("loss")};
    if (config.method == Method::cnh) {
        recipe.stochastic_preferences = settings.boolean("stochastic_preferences");
        recipe.imitation_batches = count("imitation");
        recipe.imitation_rate = settings.real("imitation_rate");
        recipe.teacher_effort = count("effort");
    }
    if (config.method == Method::ml_dam) {
        recipe.tasks = count("tasks");
        recipe.inner_batches = count("inner");
    }
    if (has_submodels(config.method)) {
        recipe.submodels = evolution::lattice(config.problem.objectives, count("submodels")).size();
        recipe.finetune_batches = count("finetune");
    }
    if (recipe.batches() == 0) {
        throw jm::BadInput(config.method == Method::cnh
                               ? "'imitation' and 'reinforce' are both 0, which trains nothing"
                               : "'reinforce' is 0, which trains nothing");
    }
    return recipe;
}

ModelConfig default_config(Method method, const Problem& problem, const jm::Settings& settings) {
    if (method != Method::cnh) {
        return {.problem = problem,
                .attention = Attention::self,
                .size_embedding = false,
                .method = method};
    }
    return {.problem = problem,
            .conditioning = true,
            .locality = true,
            .shortcut = true,
            .foresight = true,
            .neighbours = static_cast<std::size_t>(settings.integer("neighbours")),
            .candidates = static_cast<std::size_t>(settings.integer("candidates")),
            .weighted_norm = true};
}

ModelConfig adjusted(ModelConfig config, const jm::Settings& settings) {
    if (settings.given("layers")) {
        config.layers = static_cast<std::size_t>(settings.integer("layers"));
    }
    if (settings.given("scalarisation")) {
        config.scalarisation = settings.choice<Scalarisation>("scalarisation");
    }
    if (config.method != Method::cnh) {
        return config;
    }
    if (settings.given("attention")) {
        config.attention = settings.choice<Attention>("attention");
    }
    for (const auto& [key, flag] : {std::pair{"size_embedding", &config.size_embedding},
                                    {"conditioning", &config.conditioning},
                                    {"locality", &config.locality},
                                    {"shortcut", &config.shortcut},
                                    {"foresight", &config.foresight},
                                    {"weighted_norm", &config.weighted_norm}}) {
        if (settings.given(key)) {
            *flag = settings.boolean(key);
        }
    }
    for (const auto& [key, limit] :
         {std::pair{"neighbours", &config.neighbours}, {"candidates", &config.candidates}}) {
        if (settings.given(key)) {
            *limit = static_cast<std::size_t>(settings.integer(key));
        }
        *limit = config.locality ? *limit : 0;
    }
    config.weighted_norm &= config.locality;
    config.foresight &= config.problem.capacitated;
    return config;
}

}  // namespace cnh
