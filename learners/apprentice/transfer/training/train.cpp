#include "apprentice/transfer/training/train.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "apprentice/transfer/model.hpp"
#include "apprentice/transfer/training/evolution_strategy.hpp"
#include "apprentice/transfer/training/report.hpp"
#include "apprentice/transfer/training/search_space.hpp"
#include "neural/teachers.hpp"

namespace apprentice::transfer {
namespace {

// Shares of a training's time.
constexpr double fitting_share = 0.08;
constexpr double imitation_match_share = 0.04;
constexpr double round_match_share = 0.05;
constexpr double test_share = 0.1;
constexpr double reserve_share = 0.01;

constexpr std::size_t duels_per_match_duel = 3;
constexpr std::size_t longest_match = 400;
constexpr std::size_t longest_test = 120;
constexpr std::size_t least_pairs = 4;  // Of a generation.
// The step size is drift / sqrt(duels), so a weight with no effect makes a random walk of about
// this many perturbations in a whole training.
constexpr double drift = 1.2;
constexpr double largest_step_size = 0.15;
constexpr double seconds_between_checkpoints = 30;

class Trainer {
public:
    explicit Trainer(const jm::Training& training)
        : training_(training),
          incumbent_(first_model()),
          split_(split_instances(training)),
          evaluator_(training, split_),
          fills_time_(!training.settings().given("duels") &&
                      !training.settings().has("search_steps") &&
                      std::isfinite(training.seconds())) {
        const jm::Practice::Request search = training_search(training, 0);
        report_.seed = training.seed();
        report_.search_time = search.seconds;
        report_.search_steps = search.steps;
        report_.rounds = training.settings().integer("rounds");
        report_.duels = training.settings().integer("duels");
        report_.instances = split_.size();
        report_.start_model = incumbent_;
        neural::ModelCard own;
        for (const InstanceRuns& instance : split_) {
            report_.held_out += instance.part != Part::training ? 1 : 0;
            report_.test_instances += instance.part == Part::test ? 1 : 0;
            for (const std::size_t run :
                 imitates(training_) ? instance.runs : std::vector<std::size_t>()) {
                ++report_.runs;
                neural::credit(jm::Records(training).info(run), incumbent_.card);
                neural::credit(jm::Records(training).info(run), own);
            }
        }
        report_.teachers = own.teachers;
    }

    void run() {
        std::optional<Weights> iterate;
        if (const std::optional<jm::File> file = training_.checkpoint()) {
            const Checkpoint checkpoint = load_checkpoint(*file);
            incumbent_ = checkpoint.incumbent;
            iterate = checkpoint.iterate;
        }
        if (imitates(training_)) {
            imitate_teachers();
        }
        try {
            if (imitates(training_)) {
                try_imitations();
            }
            learn_from_outcomes(iterate.value_or(incumbent_.weights));
            test();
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

    // When a share of the time from now will have passed; never, if it is not the time that is
    // shared out.
    double after(double share) const {
        return fills_time_ ? training_.elapsed() + share * training_.seconds() : jm::infinity;
    }

    void show(std::string_view activity, double share_of_duels) const {
        training_.progress(
            activity, fills_time_ ? training_.elapsed() / training_.seconds() : share_of_duels);
    }

    void imitate_teachers() {
        TrainingData data = read_training_data(training_, split_, incumbent_.weights.readout);
        taught_.priors = data.priors;
        taught_.crossover_share = data.crossover_share;
        const double end = after(fitting_share);
        report_.imitation =
            imitate(std::move(data), incumbent_.weights.network,
                    training_.settings().integer("epochs"), training_.seed(), [&](double nll) {
                        show("imitating", 0);
                        training_.metric("surprise", nll);
                        return !training_.should_stop() && training_.elapsed() < end;
                    });
        taught_.network = report_.imitation.network;
        taught_.signature = split_.front().signature;
    }

    void try_imitations() {
        // With mixing weights of zero the network changes no decision, and they may rise later.
        if (incumbent_.weights.readout.mixing_weights == Vector<mixing_weight::count>{}) {
            incumbent_.weights.network = taught_.network;
        }
        const Weights start = incumbent_.weights;
        const auto imitation = [&](const char* name, float selection, float acceptance) {
            challenge(name, towards(taught_, start, selection, acceptance), incumbent_.weights,
                      imitation_match_share);
        };
        imitation("100% imitation", 1, 1);
        imitation("imitated selection", 1, 0);
        imitation("50% imitation", 0.5, 0.5);
        imitation("50% imitated selection", 0.5, 0);
    }

    // Only a search tells what an instance's heuristics are.
    SearchSpace search_space(const Weights& origin) const {
        SearchSpace space(origin, std::nullopt, {});
        if (has_one_set(split_)) {
            const auto searchable = std::ranges::find_if(
                split_, [](const InstanceRuns& instance) { return instance.handle != nullptr; });
            jm::Practice(training_).study(searchable->handle, [&](jm::Search& search) {
                space = SearchSpace(origin, search.brief(), taught_.priors);
            });
        }
        return space;
    }

    // Every round is matched against the model before the first, since the gain of one round is
    // mostly too small to show.
    void learn_from_outcomes(const Weights& origin) {
        const Weights rival = incumbent_.weights;
        SearchSpace space = search_space(origin);
        EvolutionStrategy strategy(space.dimension(), space.perturbed(),
                                   jm::Random::derive(training_.seed(), 2));
        const auto rounds = static_cast<double>(report_.rounds);
        const double match_share = std::min(round_match_share, 0.2 / rounds);
        const double left =
            1 - test_share - reserve_share - training_.elapsed() / training_.seconds();
        const double round_share = left / rounds - match_share;
        const double began = training_.elapsed();
        double next_checkpoint = began + seconds_between_checkpoints;
        std::size_t duels = 0;
        for (std::size_t round = 1; round <= report_.rounds; ++round) {
            const std::string name = fmt::format("round {}", round);
            const double end = after(round_share);
            while (fills_time_ ? training_.elapsed() < end : duels < round * report_.duels) {
                const double planned = fills_time_
                                           ? static_cast<double>(duels + 1) * rounds * round_share *
                                                 training_.seconds() /
                                                 (training_.elapsed() - began + report_.search_time)
                                           : rounds * static_cast<double>(report_.duels);
                done_ = static_cast<double>(duels) / planned;
                show(name, done_);
                duels += generation(space, strategy,
                                    std::min(drift / std::sqrt(planned), largest_step_size));
                training_.metric("duels", static_cast<double>(duels));
                if (training_.elapsed() > next_checkpoint) {
                    training_.save_checkpoint(
                        save_checkpoint({incumbent_, space.at(strategy.average())}));
                    next_checkpoint = training_.elapsed() + seconds_between_checkpoints;
                }
            }
            challenge(name, space.at(strategy.average()), rival, match_share);
            if (training_.elapsed() > began + seconds_between_checkpoints ||
                training_.checkpoint()) {
                training_.save_checkpoint(
                    save_checkpoint({incumbent_, space.at(strategy.average())}));
            }
        }
        report_.duels =
            fills_time_ ? duels / std::max<std::size_t>(report_.rounds, 1) : report_.duels;
    }

    // Perturbed models search one task, and are ranked. Returns the number of pairs.
    std::size_t generation(SearchSpace& space, EvolutionStrategy& strategy, double step_size) {
        const std::size_t threads = training_.threads();
        const std::size_t pairs = (least_pairs + threads - 1) / threads * threads;
        const Task task = evaluator_.draw(Part::training);
        std::vector<Weights> models;
        std::vector<Trial> trials;
        models.reserve(2 * pairs);
        trials.reserve(2 * pairs);
        for (const EvolutionStrategy::Point& point : strategy.ask(pairs)) {
            trials.push_back({task, &models.emplace_back(space.at(point))});
        }
        const std::vector<Result> results = evaluator_.search(trials);
        EvolutionStrategy::Point gradient = strategy.gradient(leads_of(results));
        space.complete(gradient, results, task.steps > 0 && report_.search_steps == 0);
        strategy.ascend(gradient, step_size * task.weight);
        return pairs;
    }

    GoesOn for_at_most(const std::string& activity, double share, std::size_t longest) const {
        const std::size_t most =
            fills_time_ ? longest : std::min(report_.duels / duels_per_match_duel, longest);
        return [this, activity = activity, most, end = after(share)](std::size_t played) {
            show(activity, done_);
            return played < most && training_.elapsed() < end;
        };
    }

    void challenge(const std::string& name, const Weights& challenger, const Weights& rival,
                   double share) {
        report_.matches.push_back(
            play_match(name, challenger, rival, evaluator_, training_.threads(),
                       for_at_most("matching " + name, share, longest_match)));
        if (report_.matches.back().won()) {
            incumbent_.weights = challenger;
        }
        save();
    }

    // Matches favour the lucky challenger, so only new duels measure the gain.
    void test() {
        if (std::ranges::any_of(report_.matches, &Match::won)) {
            const double left = 1 - reserve_share - training_.elapsed() / training_.seconds();
            report_.test = play_test(incumbent_.weights, report_.start_model.weights, evaluator_,
                                     for_at_most("testing", left, longest_test));
        }
    }

    void save() {
        report_.readout = incumbent_.weights.readout;
        describe_in(incumbent_.card, report_);
        training_.save_model(save_model(incumbent_));
    }

    const jm::Training& training_;
    Report report_;
    Model incumbent_;
    InstanceSplit split_;
    Evaluator evaluator_;
    bool fills_time_;
    double done_ = 0;  // The share of the planned duels.
    Taught taught_;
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
