// The apprentice's baseline: random heuristic selection with its teachers' marginal frequencies.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "journeyman/learner.hpp"
#include "neural/teachers.hpp"
#include "strategy/single_point_search.hpp"

namespace {

using Json = nlohmann::ordered_json;
using strategy::HeuristicPool;

constexpr const char* learner_name = "mix";
constexpr const char* shares_name = "shares";

std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// For each choice of the repertoire.
std::vector<std::uint64_t> count_calls(const jm::Training& training,
                                       const std::vector<std::size_t>& runs,
                                       const HeuristicPool& pool) {
    const bool all = training.settings().string("count") == "all";
    std::vector<std::uint64_t> calls(jm::Records(training).info(runs[0]).brief->heuristic_count);
    neural::read_steps(
        training, runs, [] {},
        [&](const jm_steps& steps) {
            for (std::size_t step = 0; step < steps.count; ++step) {
                if (all || neural::is_move(steps, step)) {
                    ++calls.at(steps.heuristic[step]);
                }
            }
        });
    std::vector<std::uint64_t> chosen(pool.size());
    for (int choice = 0; choice < pool.size(); ++choice) {
        chosen[choice] = calls[pool[choice].heuristic];
    }
    return chosen;
}

strategy::Shares load_shares(const jm::SolverRequest& request) {
    if (!request.model) {
        throw jm::BadInput(
            "the mix needs a model: record experts with 'solve --record', run "
            "'train mix --out FILE', and pass --model FILE");
    }
    neural::ModelFile model = neural::read_model(*request.model, learner_name);
    neural::require_suitable(model.card, request.model->name, request.brief);
    const std::vector<float>& shares = model.tensors[shares_name].values;
    if (std::ssize(shares) != HeuristicPool(request.brief, false).size() ||
        std::ranges::min(shares) < 0 || std::ranges::max(shares) == 0) {
        throw jm::BadInput(
            fmt::format("{}: the file is damaged: the tensor '{}' must give each heuristic a share",
                        request.model->name, shares_name));
    }
    return {shares.begin(), shares.end()};
}

class Mix {
public:
    static jm::SolverAbout about() {
        using jm::parameter::real;
        return {{learner_name,
                 "Calls each heuristic as often as its recorded teachers did, at random",
                 {real("intensity", "0.4", 0, 1, "How much a mutation or a ruin changes."),
                  real("depth", "0.8", 0, 1, "How far a local search goes.")}}};
    }

    static jm::Parameters training_parameters() {
        return {neural::teachers_parameter(),
                jm::parameter::choice("count", "accepted", "accepted|all",
                                      "Which recorded calls count. The apprentice learns from "
                                      "those that were accepted and changed the solution.")};
    }

    static void train(jm::Training& training) {
        if (training.from() || training.checkpoint()) {
            throw jm::BadInput("a mix is counted afresh, and takes neither --from nor --resume");
        }
        const jm::Records records(training);
        const std::vector<std::size_t> runs = neural::choose_runs(training);
        const HeuristicPool pool(jm::Brief(*records.info(runs[0]).brief), false);
        const std::vector<std::uint64_t> calls = count_calls(training, runs, pool);
        const std::uint64_t counted = std::reduce(calls.begin(), calls.end());
        const std::uint64_t steps = neural::count_steps(records, runs);
        if (counted == 0) {
            throw jm::BadInput(fmt::format(
                "none of the {} recorded steps counts; record more or longer runs", steps));
        }

        neural::ModelFile model;
        neural::ModelCard& card = model.card;
        card.learner = learner_name;
        for (const std::size_t run : runs) {
            neural::add_to_card(records.info(run), card);
        }
        neural::Tensor& tensor = model.tensors[shares_name];
        tensor.shape = {calls.size()};
        Json evaluation;
        std::string text = fmt::format("Counted {} of {} steps.\n\n", counted, steps);
        for (int choice = 0; choice < pool.size(); ++choice) {
            const std::string& name = card.heuristic_names[pool[choice].heuristic];
            const double share = static_cast<double>(calls[choice]) / static_cast<double>(counted);
            tensor.values.push_back(static_cast<float>(share));
            evaluation[shares_name].push_back({{"heuristic", pool[choice].heuristic},
                                               {"name", name},
                                               {"calls", calls[choice]},
                                               {"share", share}});
            text += fmt::format("{:6.1f}%  {}\n", 100 * share, name);
        }
        const Json recipe{{"count", training.settings().string("count")},
                          {"runs", runs.size()},
                          {"steps", steps},
                          {"counted_steps", counted}};
        card.recipe = to_text(recipe);
        card.evaluation = to_text(evaluation);
        training.save_model(neural::write_model(model));
        training.report(to_text({{"domain", card.domain},
                                 {"heuristic_set", card.heuristic_set},
                                 {"teachers", card.teachers},
                                 {"recipe", recipe},
                                 {"evaluation", evaluation}}),
                        text);
    }

    explicit Mix(const jm::SolverRequest& request)
        : options_{HeuristicPool(request.brief, false),
                   {request.settings.real("intensity"), request.settings.real("depth")},
                   load_shares(request),
                   strategy::AcceptanceRule::improving_or_equal,
                   {}} {}

    void run(jm::Search& search) const { strategy::run_search(search, options_); }

private:
    strategy::SinglePointOptions options_;
};

}  // namespace

JOURNEYMAN_LEARNER(Mix)
