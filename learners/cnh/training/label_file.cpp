#include "cnh/training/label_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cnh {
namespace {

// Where a model names its learner, so that neither is taken for the other.
constexpr const char* kind = "cnh-labels";

// Hands out the numbers of flat tensors, one label after another.
class Reader {
public:
    Reader(const neural::Tensors& tensors, std::string_view file_name)
        : tensors_(tensors), file_name_(file_name) {}

    bool finished(const std::string& name) {
        return tensors_.contains(name) && taken_[name] == tensors_.at(name).values.size();
    }

    std::span<const float> take(const std::string& name, std::size_t count, float low, float high) {
        std::size_t& taken = taken_[name];
        if (!tensors_.contains(name) || taken + count > tensors_.at(name).values.size()) {
            refuse(fmt::format("'{}' ends too soon", name));
        }
        const auto values = std::span(tensors_.at(name).values).subspan(taken, count);
        if (std::ranges::any_of(values, [&](float value) { return value < low || value > high; })) {
            refuse(fmt::format("'{}' has a number outside {} to {}", name, low, high));
        }
        taken += count;
        return values;
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw jm::BadInput(fmt::format("{}: label {}: {}", file_name_, number, cause));
    }

    std::size_t number = 0;

private:
    const neural::Tensors& tensors_;
    std::string_view file_name_;
    std::map<std::string, std::size_t> taken_;
};

Label read_label(Reader& reader, const Problem& problem) {
    ++reader.number;
    const auto sizes = reader.take("sizes", 2, 2, 2 * largest_training_size);
    Label label{{problem, static_cast<std::size_t>(sizes[0]), {}, {}}, {}, {}};
    Task& task = label.task;
    const auto features = reader.take("features", task.nodes * problem.features(), 0, 1);
    task.features.assign(features.begin(), features.end());
    for (std::size_t node = 0; problem.capacitated && node < task.nodes; ++node) {
        task.demands.push_back(double{task.row(node)[2]} +
                               reader.take("demand_rests", 1, -1e-7F, 1e-7F)[0]);
    }
    std::ranges::copy(reader.take("preferences", problem.objectives, 1e-9F, 1),
                      label.preference.begin());
    for (const float node :
         reader.take("solutions", static_cast<std::size_t>(sizes[1]), 0.0F, sizes[0] - 1)) {
        label.solution.push_back(static_cast<std::int32_t>(node));
    }
    if (task.customers() > largest_training_size || !solves(task, label.solution)) {
        reader.refuse(fmt::format("it is no solution of an instance of up to {} customers",
                                  largest_training_size));
    }
    return label;
}

}  // namespace

std::string write_labels(const LabelFile& file) {
    neural::ModelFile stored =
        to_file({{.problem = file.problem, .scalarisation = file.scalarisation}, {}}, {});
    stored.card.teachers = {teacher_name};
    stored.card.instances = file.given;
    stored.card.learner = kind;
    const auto append = [&](const char* name, const auto& numbers) {
        neural::Tensor& tensor = stored.tensors[name];
        tensor.values.insert(tensor.values.end(), numbers.begin(), numbers.end());
        tensor.shape = {tensor.values.size()};
    };
    for (const auto& [task, preference, solution] : file.labels) {
        append("sizes", std::array{task.nodes, solution.size()});
        append("features", task.features);
        append("preferences", std::span(preference.data(), file.problem.objectives));
        append("solutions", solution);
        // The rounding errors are stored, so that a full vehicle is not overloaded when it is read
        // back.
        for (std::size_t node = 0; node < task.demands.size(); ++node) {
            append("demand_rests", std::array{task.demands[node] - task.row(node)[2]});
        }
    }
    return neural::write_model(stored);
}

LabelFile read_labels(const std::vector<jm::File>& files) {
    LabelFile read;
    for (const jm::File& file : files) {
        const neural::ModelFile stored = neural::read_model(file, kind);
        const ModelConfig config = read_config(stored.card, file.name);
        if (!read.labels.empty() &&
            (config.problem != read.problem || config.scalarisation != read.scalarisation)) {
            throw jm::BadInput(fmt::format(
                "{}: its labels are for {} by {}, and those of {} for {} by {}", file.name,
                config.problem.describe(), name_of(config.scalarisation), files.front().name,
                read.problem.describe(), name_of(read.scalarisation)));
        }
        read.problem = config.problem;
        read.scalarisation = config.scalarisation;
        std::ranges::copy(stored.card.instances, std::back_inserter(read.given));
        Reader reader(stored.tensors, file.name);
        do {
            read.labels.push_back(read_label(reader, config.problem));
        } while (!reader.finished("sizes"));
    }
    return read;
}

}  // namespace cnh
