#include "apprentice/transfer/training/train.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>

#include "apprentice/transfer/model.hpp"
#include "apprentice/transfer/training/report.hpp"
#include "apprentice/transfer/training/spsa.hpp"
#include "neural/teachers.hpp"

namespace apprentice::transfer {
namespace {

constexpr std::array imitation_weights{1.0F, 0.5F, 0.25F};
constexpr std::size_t duels_per_match_duel = 3;
constexpr std::size_t longest_match = 120;

// Interpolates from the readout towards the network alone, with `share` as the mixing weight.
Readout blended(Readout readout, float share) {
    for (float& weight : readout.action_features) {
        weight *= 1 - share;
    }
    for (float& weight : readout.global_features) {
        weight *= 1 - share;
    }
    for (float& weight : readout.mixing_weights) {
        weight = std::lerp(weight, 1.0F, share);
    }
    return readout;
}

class Trainer {
public:
    explicit Trainer(const jm::Training& training)
        : training_(training),
          incumbent_(first_model()),
          split_(split_instances(training)),
          evaluator_(training, split_) {
        const jm::Practice::Request search = training_search(training, 0);
        report_.seed = training.seed();
        report_.search_time = search.seconds;
        report_.search_steps = search.steps;
        report_.rounds = training.settings().integer("rounds");
        report_.instances = split_.size();
        report_.start_model = incumbent_;
        neural::ModelCard own;
        for (const InstanceRuns& instance : split_) {
            report_.held_out += instance.held_out ? 1 : 0;
            report_.runs += instance.runs.size();
            for (const std::size_t run : instance.runs) {
                neural::credit(jm::Records(training).info(run), incumbent_.card);
                neural::credit(jm::Records(training).info(run), own);
            }
        }
        report_.teachers = own.teachers;
    }

    void run() {
        imitate_teachers();
        report_.duels = duels_in_a_round();
        try {
            try_the_network();
            learn_from_outcomes();
            // Matches favour the lucky challenger, so only new duels measure the gain.
            if (std::ranges::any_of(report_.matches, &Match::won)) {
                report_.test = evaluator_.match("the result", incumbent_.weights,
                                                report_.start_model.weights, duels_in_a_match());
            }
        } catch (const jm::Halt& halt) {
            if (halt.status() != JM_STOP) {
                throw;
            }
            report_.cut_short = true;
            training_.warn("training was cut short; the model is the last that won its match");
        }
        save();
        training_.report(report_json(incumbent_.card, report_), report_text(report_));
    }

private:
    Model first_model() {
        const bool untrained = training_.settings().boolean("untrained");
        if (const std::optional<jm::File> from = training_.from()) {
            if (untrained) {
                throw jm::BadInput("give --from or untrained=true, not both");
            }
            report_.start = "given";
            report_.start_file = std::filesystem::path(from->name).filename();
            return load_model(*from);
        }
        if (const std::optional<jm::File> shipped = training_.shipped(); shipped && !untrained) {
            report_.start = "shipped";
            return load_model(*shipped);
        }
        report_.start = "untrained";
        return {{}, untrained_weights()};
    }

    void imitate_teachers() {
        report_.imitation =
            imitate(read_training_data(training_, split_, incumbent_.weights.readout),
                    incumbent_.weights.network, training_.settings().integer("epochs"),
                    training_.seed(), [&](double nll) {
                        training_.progress("imitating", 0);
                        training_.metric("surprise", nll);
                        return !training_.should_stop();
                    });
    }

    std::size_t duels_in_a_round() const {
        const jm::Settings settings = training_.settings();
        if (settings.given("duels") || report_.search_steps > 0 ||
            std::isinf(training_.seconds())) {
            return settings.integer("duels");
        }
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
        const double matches = static_cast<double>(imitation_weights.size() + 2 + report_.rounds);
        const double rounds = std::max<double>(report_.rounds, 1e-9);
        const double all = (training_.seconds() - spent.count()) / (2 * report_.search_time);
        const double duels = std::max(all / (rounds + matches / duels_per_match_duel),
                                      (all - matches * longest_match) / rounds);
        return std::clamp<double>(duels, duels_per_match_duel, 1e6);
    }

    std::size_t duels_in_a_match() const {
        return std::min(report_.duels / duels_per_match_duel, longest_match);
    }

    void try_the_network() {
        const Weights retrained{report_.imitation.network, incumbent_.weights.readout};
        // With mixing weights of zero the network changes no decision, and SPSA may raise them
        // later.
        if (retrained.readout.mixing_weights == Vector<mixing_weight::count>{}) {
            incumbent_.weights = retrained;
        } else {
            challenge("the retaught network", retrained);
        }
        for (const float share : imitation_weights) {
            challenge(fmt::format("{:.0f}% imitation", 100 * share),
                      {retrained.network, blended(retrained.readout, share)});
        }
    }

    void learn_from_outcomes() {
        const Network network = incumbent_.weights.network;
        const std::size_t planned = report_.rounds * report_.duels;
        Spsa spsa(incumbent_.weights.readout, planned, jm::Random::derive(training_.seed(), 2));
        std::size_t played = 0;
        for (std::size_t round = 1; round <= report_.rounds; ++round) {
            const std::string name = fmt::format("round {}", round);
            const Readout readout =
                spsa.round(report_.duels, [&](const Readout& first, const Readout& second) {
                    training_.progress(name, static_cast<double>(played++) / planned);
                    return evaluator_.duel({network, first}, {network, second});
                });
            challenge(name, {network, readout});
        }
    }

    void challenge(const std::string& name, const Weights& challenger) {
        report_.matches.push_back(
            evaluator_.match(name, challenger, incumbent_.weights, duels_in_a_match()));
        if (report_.matches.back().won()) {
            incumbent_.weights = challenger;
        }
        save();
    }

    void save() {
        report_.readout = incumbent_.weights.readout;
        describe_in(incumbent_.card, report_);
        training_.save_model(save_model(incumbent_));
    }

    const jm::Training& training_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    Report report_;
    Model incumbent_;
    InstanceSplit split_;
    Evaluator evaluator_;
};

}  // namespace

void train(const jm::Training& training) {
    constexpr std::int64_t most_samples = 1'000'000;
    if (training.settings().integer("samples") > most_samples) {
        throw jm::BadInput(fmt::format("design=transfer takes at most {} samples", most_samples));
    }
    Trainer(training).run();
}

}  // namespace apprentice::transfer
