#include "apprentice/paper/training/train.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "apprentice/paper/training/cross_validation.hpp"
#include "apprentice/paper/training/report.hpp"
#include "apprentice/paper/training/training_data.hpp"

namespace apprentice::paper {
namespace {

// With fewer samples of either class, acceptance is the majority class instead of a network.
constexpr std::size_t min_class_samples = 20;

// One network's data, weights and evaluation.
struct NetworkFit {
    Dataset data;
    std::optional<neural::Perceptron> start;
    std::optional<neural::Perceptron> network;
    NetworkReport report;

    bool is_sparse() const { return data.size() < 2 * min_class_samples; }
    // An earlier network goes on learning even from one class, instead of being thrown away.
    bool can_learn() const {
        return start ? !is_sparse() : std::ranges::min(report.class_samples) >= min_class_samples;
    }
};

class Trainer {
public:
    explicit Trainer(const jm::Training& training) : training_(training) {
        report_.seed = training.seed();
        report_.max_epochs = training.settings().integer("epochs");
        report_.folds = training.settings().integer("folds");
        if (report_.folds == 1) {
            throw jm::BadInput("cross-validation needs at least 2 folds; folds=0 leaves it out");
        }
    }

    void run() {
        prepare(read_training_data(training_));
        fit_networks();
        save();  // The model survives an interrupted evaluation.
        cross_validate();
        const Model model = save();
        if (report_.cut_short) {
            training_.warn("training was cut short; the model and the report hold what was done");
        }
        training_.report(report_json(model, report_), report_text(model, report_));
    }

private:
    // The first task is selection, and acceptance follows for each choice.
    void prepare(TrainingData training_data) {
        card_ = std::move(training_data.card);
        choices_ = std::move(training_data.choices);
        earlier_ = std::move(training_data.earlier);
        report_.continued = earlier_.has_value();
        report_.runs = training_data.runs;
        report_.steps = training_data.steps;
        report_.available_samples = training_data.available_samples;
        report_.samples = training_data.samples.size();

        tasks_.resize(1 + choices_.size());
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            NetworkFit& task = tasks_[index];
            task.data.width = card_.input_ranges.size();
            task.data.classes = index == 0 ? choices_.size() : acceptance_classes;
            task.report.class_samples.resize(task.data.classes);
            if (earlier_) {
                task.start =
                    index == 0 ? earlier_->selection : earlier_->acceptance[index - 1].network;
            }
        }

        const Scaling scaling(card_.input_ranges);
        for (const Sample& sample : training_data.samples) {
            const Inputs scaled = scaling(sample.inputs);
            const auto add = [&](NetworkFit& task, std::uint32_t label) {
                task.data.add(scaled.data(), label);
                ++task.report.class_samples[label];
            };
            add(tasks_[0], sample.choice);
            if (sample.effect != Effect::improved) {
                add(tasks_[1 + sample.choice], sample.effect == Effect::tied ? equal : worsening);
            }
        }
    }

    // Each fit gets its share of the time left, so that all networks learn something.
    void fit_networks() {
        std::vector<std::size_t> to_fit{0};
        double rows_left = tasks_[0].data.size();
        for (std::size_t index = 1; index < tasks_.size(); ++index) {
            if (tasks_[index].can_learn()) {
                to_fit.push_back(index);
                rows_left += tasks_[index].data.size();
            }
        }

        const double all_rows = rows_left;
        for (const std::size_t index : to_fit) {
            NetworkFit& task = tasks_[index];
            training_.progress(index == 0 ? "fitting selection" : "fitting acceptance",
                               (1 - rows_left / all_rows) / (1 + report_.folds));
            const double allowed = (training_.seconds() - elapsed()) * task.data.size() / rows_left;
            Fit fitted = fit(task.data, request(index, elapsed() + allowed));
            task.network = std::move(fitted.network);
            task.report.epochs = fitted.epochs;
            report_.cut_short |= fitted.cut_short;
            rows_left -= task.data.size();
        }
    }

    // Fold by fold, so that an early end leaves every network with some evaluation.
    void cross_validate() {
        std::vector<CrossValidation> validations;
        validations.reserve(tasks_.size());
        for (const NetworkFit& task : tasks_) {
            validations.emplace_back(task.data, task.network ? report_.folds : 0);
        }
        for (std::size_t fold = 1; fold <= report_.folds; ++fold) {
            training_.progress(fmt::format("cross-validating, fold {}", fold),
                               static_cast<double>(fold) / (1 + report_.folds));
            for (std::size_t index = 0; index < tasks_.size(); ++index) {
                if (!validations[index].finished() && !training_.should_stop()) {
                    validations[index].advance(request(index, jm::infinity));
                }
            }
        }
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            tasks_[index].report.folds = validations[index].folds_done();
            tasks_[index].report.evaluation = validations[index].evaluation();
            report_.cut_short |= !validations[index].finished();
        }
    }

    FitRequest request(std::size_t index, double deadline) const {
        return {tasks_[index].start, jm::Random::derive(report_.seed, index), report_.max_epochs,
                [this, index, deadline](double error) {
                    if (index == 0) {
                        training_.metric("selection error", error);
                    }
                    return !training_.should_stop() && elapsed() < deadline;
                }};
    }

    Acceptance acceptance(std::size_t choice) const {
        const NetworkFit& task = tasks_[1 + choice];
        if (earlier_ && task.is_sparse()) {
            return earlier_->acceptance[choice];
        }
        const std::vector<std::size_t>& counts = task.report.class_samples;
        return {task.network, counts[worsening] > counts[equal] ? worsening : equal};
    }

    Model save() {
        Model model{card_, choices_, *tasks_[0].network, {}};
        report_.selection = tasks_[0].report;
        report_.acceptance.clear();
        for (std::size_t choice = 0; choice < choices_.size(); ++choice) {
            model.acceptance.push_back(acceptance(choice));
            report_.acceptance.push_back(tasks_[1 + choice].report);
        }
        model.card.recipe = recipe_json(report_);
        model.card.evaluation = evaluation_json(model, report_);
        training_.save_model(save_model(model));
        return model;
    }

    double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
    }

    const jm::Training& training_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    neural::ModelCard card_;
    std::vector<std::uint32_t> choices_;
    std::optional<Model> earlier_;
    std::vector<NetworkFit> tasks_;
    Report report_;
};

}  // namespace

void train(const jm::Training& training) { Trainer(training).run(); }

}  // namespace apprentice::paper
