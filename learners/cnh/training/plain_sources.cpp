#include <fmt/format.h>

#include <boost/crc.hpp>
#include <map>

#include "cnh/training/label_file.hpp"
#include "journeyman/preference.hpp"

namespace cnh {
namespace {

// Evaluates by lengths in the unit square.
ScoredTask plain_scored_task(const Task& task) {
    return {task, [task](std::span<const Sequence> rollouts, const Vector& weights,
                         Scalarisation scalarisation) {
                std::vector<Score> scores;
                for (const Sequence& sequence : rollouts) {
                    const Vector objectives = objectives_of(task, sequence);
                    scores.push_back({0,
                                      jm::scalarise(preference_of(weights, scalarisation),
                                                    {objectives.data(), task.problem.objectives}),
                                      objectives});
                }
                return scores;
            }};
}

class UniformSource : public Source {
public:
    explicit UniformSource(const Problem& problem) : problem_(problem) {}

    Problem problem() const override { return problem_; }
    std::string identity() const override { return "uniform"; }

    std::vector<ScoredTask> scored_tasks(const Recipe& recipe, jm::Random& random) const override {
        const std::size_t size = recipe.draw_size(random);
        return draw(recipe.instances_of(size), size, random);
    }

    std::vector<Label> labels(const Recipe& /*recipe*/, Scalarisation /*scalarisation*/,
                              jm::Random& /*random*/) const override {
        throw jm::BadInput(
            "there is nothing to imitate; give labels=FILE, which 'journeyman train cnh --set "
            "export=N' writes, or imitation=0");
    }

    std::vector<ScoredTask> validation(std::size_t size) const override {
        jm::Random random(0);
        return draw(validation_instances, size, random);
    }

private:
    std::vector<ScoredTask> draw(std::size_t count, std::size_t size, jm::Random& random) const {
        std::vector<ScoredTask> drawn;
        while (drawn.size() < count) {
            drawn.push_back(plain_scored_task(random_task(problem_, size, random)));
        }
        return drawn;
    }

    Problem problem_;
};

class StoredSource : public UniformSource {
public:
    StoredSource(LabelFile stored, const std::vector<jm::File>& files)
        : UniformSource(stored.problem), stored_(std::move(stored)), name_(files.front().name) {
        for (const jm::File& file : files) {
            sum_.process_bytes(file.content.data(), file.content.size());
        }
        for (const Label& label : stored_.labels) {
            by_size_[label.task.customers()].push_back(&label);
        }
    }

    std::string identity() const override { return fmt::format("labels {:08x}", sum_.checksum()); }
    std::optional<Scalarisation> scalarisation() const override { return stored_.scalarisation; }
    std::vector<neural::TrainingInstance> given() const override { return stored_.given; }
    std::size_t most_customers(const Recipe& /*recipe*/) const override {
        return by_size_.rbegin()->first;
    }

    std::vector<ScoredTask> scored_tasks(const Recipe& recipe, jm::Random& random) const override {
        std::vector<ScoredTask> drawn;
        for (const Label& label : labels(recipe, stored_.scalarisation, random)) {
            drawn.push_back(plain_scored_task(label.task));
        }
        return drawn;
    }

    // Every label is equally likely, and a batch has one size.
    std::vector<Label> labels(const Recipe& recipe, Scalarisation scalarisation,
                              jm::Random& random) const override {
        if (scalarisation != stored_.scalarisation) {
            throw jm::BadInput(fmt::format("{}: the labels go by {}, and the model by {}", name_,
                                           name_of(stored_.scalarisation), name_of(scalarisation)));
        }
        // A size with smaller batches is drawn more often. Rejection sampling does that.
        const std::size_t fewest = recipe.instances_of(most_customers(recipe));
        std::size_t size = 0;
        do {
            size = stored_.labels[random.below(stored_.labels.size())].task.customers();
        } while (recipe.instances_of(size) > fewest &&
                 random.below(recipe.instances_of(size)) >= fewest);
        const std::vector<const Label*>& alike = by_size_.at(size);
        std::vector<Label> drawn(recipe.instances_of(size));
        std::ranges::generate(drawn, [&] { return *alike[random.below(alike.size())]; });
        return drawn;
    }

private:
    LabelFile stored_;
    std::string name_;
    boost::crc_32_type sum_;
    std::map<std::size_t, std::vector<const Label*>> by_size_;
};

}  // namespace

std::unique_ptr<Source> uniform_source(const Problem& problem) {
    return std::make_unique<UniformSource>(problem);
}

std::unique_ptr<Source> stored_source(const std::vector<jm::File>& labels) {
    return std::make_unique<StoredSource>(read_labels(labels), labels);
}

}  // namespace cnh
