#include <fmt/format.h>

#include <boost/crc.hpp>

#include "cnh/evaluator.hpp"
#include "cnh/training/parallel.hpp"
#include "cnh/training/source.hpp"

namespace cnh {
namespace {

using Instance = jm::Practice::Exercise;

class DomainSource : public Source {
public:
    explicit DomainSource(const jm::Practice& practice) : practice_(practice) {
        if (practice.given() == 0 && !practice.generates()) {
            throw jm::BadInput(
                "name the problem to train on: --domain motsp, with --set objectives=3 for three, "
                "or --domain mocvrp");
        }
        problem_ = task_of(practice.given() > 0 ? practice.open_given(0) : practice.generate(10, 1))
                       .problem;
        for (std::size_t index = 0; index < practice.given(); ++index) {
            const Instance instance = practice.open_given(index);
            const Task task = task_of(instance);
            const jm_exercise_info info = practice.describe(instance);
            if (task.problem != problem_ || task.customers() < 2 ||
                task.customers() > largest_training_size) {
                throw jm::BadInput(
                    fmt::format("{} is {} and has {} customers; this training takes {} and 2 to {}",
                                jm::view(info.name), task.problem.describe(), task.customers(),
                                problem_.describe(), largest_training_size));
            }
            largest_given_ = std::max(largest_given_, task.customers());
            given_.push_back({std::string(jm::view(info.name)), std::string(jm::view(info.hash))});
        }
    }

    Problem problem() const override { return problem_; }
    std::string identity() const override {
        boost::crc_32_type sum;
        for (const neural::TrainingInstance& instance : given_) {
            sum.process_bytes(instance.hash.data(), instance.hash.size());
        }
        return given_.empty() ? "generated" : fmt::format("instances {:08x}", sum.checksum());
    }
    std::vector<neural::TrainingInstance> given() const override { return given_; }
    std::size_t most_customers(const Recipe& recipe) const override {
        return given_.empty() ? Source::most_customers(recipe) : largest_given_;
    }

    std::vector<ScoredTask> scored_tasks(const Recipe& recipe, jm::Random& random) const override {
        const std::vector<Draw> draws = draw(recipe, random);
        std::vector<ScoredTask> drawn(draws.size());
        in_parallel(draws.size(),
                    [&](std::size_t index) { drawn[index] = scored_task_of(open(draws[index])); });
        return drawn;
    }

    std::vector<Label> labels(const Recipe& recipe, Scalarisation scalarisation,
                              jm::Random& random) const override {
        const std::uint64_t effort = recipe.teacher_effort != 0 ? recipe.teacher_effort
                                     : problem_.capacitated     ? 50
                                                                : 5;
        const std::vector<Draw> draws = draw(recipe, random);
        std::vector<Label> made(draws.size());
        std::vector<std::uint64_t> seeds(draws.size());
        for (std::size_t index = 0; index < draws.size(); ++index) {
            made[index].preference = recipe.draw_preference(problem_.objectives, random);
            seeds[index] = random.next();
        }
        in_parallel(draws.size(), [&](std::size_t index) {
            const Instance instance = open(draws[index]);
            Label& label = made[index];
            label.task = task_of(instance);
            const auto solve = [&](jm::Search& search) {
                Evaluator evaluator(search, label.task, scalarisation);
                const jm_preference domain_preference =
                    evaluator.preference(summing_to_one(label.preference, problem_.objectives));
                if (jm::Children(search)
                        .run(teacher_name, domain_preference, 1, JM_NO_SLOT, 0)
                        .feasible()) {
                    const auto items = jm::Sequences(search).encode(0);
                    label.solution.assign(items.begin(), items.end());
                }
            };
            practice_.study(instance, solve, effort * label.task.customers(), seeds[index]);
        });
        std::erase_if(made, [](const Label& label) { return label.solution.empty(); });
        if (made.empty()) {
            throw jm::BadInput("the expert found no feasible solution to imitate; raise 'effort'");
        }
        return made;
    }

    // Training seeds are drawn from 64 bits, so they do not collide with these in practice.
    std::vector<ScoredTask> validation(std::size_t size) const override {
        std::vector<ScoredTask> chosen;
        while (chosen.size() < validation_instances &&
               (given_.empty() || chosen.size() < given_.size())) {
            chosen.push_back(scored_task_of(open({size, chosen.size()})));
        }
        return chosen;
    }

private:
    // A size and a seed, or the number of a given instance.
    struct Draw {
        std::size_t size;
        std::uint64_t number;
    };

    std::vector<Draw> draw(const Recipe& recipe, jm::Random& random) const {
        const std::size_t size = recipe.draw_size(random);
        std::vector<Draw> draws(recipe.instances_of(given_.empty() ? size : largest_given_));
        for (Draw& each : draws) {
            each = {size, given_.empty() ? random.next() : random.below(given_.size())};
        }
        return draws;
    }

    Instance open(const Draw& drawn) const {
        return given_.empty() ? practice_.generate(drawn.size, drawn.number)
                              : practice_.open_given(drawn.number);
    }

    Task task_of(const Instance& instance) const {
        Task task;
        practice_.study(instance, [&](jm::Search& search) { task = read_task(search); });
        return task;
    }

    ScoredTask scored_task_of(const Instance& instance) const {
        const Task task = task_of(instance);
        return {task, [this, instance, task](std::span<const Sequence> rollouts,
                                             const Vector& weights, Scalarisation scalarisation) {
                    std::vector<Score> scores;
                    practice_.study(instance, [&](jm::Search& search) {
                        Evaluator evaluator(search, task, scalarisation);
                        const auto evaluated = evaluator.score(rollouts, weights, false);
                        scores.assign(evaluated.begin(), evaluated.end());
                    });
                    return scores;
                }};
    }

    jm::Practice practice_;
    Problem problem_;
    std::size_t largest_given_ = 0;
    std::vector<neural::TrainingInstance> given_;
};

}  // namespace

std::unique_ptr<Source> domain_source(const jm::Practice& practice) {
    return std::make_unique<DomainSource>(practice);
}

}  // namespace cnh
