#include "tours/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/csv.hpp"
#include "formats/text.hpp"
#include "tours/files/point_table.hpp"
#include "tours/files/tour_files.hpp"

namespace tour {
namespace {

std::vector<geometry::Metric> take_metrics(std::vector<Layer>& layers) {
    std::vector<geometry::Metric> metrics(layers.size());
    std::ranges::transform(layers, metrics.begin(),
                           [](Layer& layer) { return std::exchange(layer.metric, {}); });
    return metrics;
}

// Empty if the metric's points lie in a plane.
std::string_view why_not_planar(const geometry::Metric& metric) {
    if (metric.points().empty()) {
        return "gives a matrix of distances and no coordinates";
    }
    const bool solid =
        std::ranges::any_of(metric.points(), [](auto point) { return point.z != 0; });
    return solid ? "has coordinates in three dimensions, not two" : "";
}

jm::Value value_of(const Lengths& lengths, double violation = 0) {
    jm::Value value(0, violation);
    value.objectives = lengths;
    return value;
}

}  // namespace

jm::DomainAbout Domain::describe(const char* name, const char* summary, const char* solver) {
    return {{name, summary, file_parameters()}, solver, "tour|csv", "coordinates", {}};
}

std::vector<std::string> Domain::labels(jm::Files files) { return point_table_labels(files[0]); }

Domain::Domain(std::vector<Layer> layers, HeuristicSet set)
    : layers_(std::move(layers)),
      input_(describe_input(layers_)),
      problem_(take_metrics(layers_)),
      pool_(problem_) {
    if (set == HeuristicSet::classic) {
        if (problem_.directed()) {
            throw jm::BadInput(
                "heuristics=classic reverses stretches of the tour, so it needs distances that are "
                "the same both ways; use heuristics=modern");
        }
        neighbour_lists_.emplace(problem_);
    }
    for (int k = 0; k < problem_.objectives(); ++k) {
        const Layer& layer = layers_[k];
        if (k == 0 || layer.file != layers_[k - 1].file) {
            name_ += (k > 0 ? "+" : "") + std::filesystem::path(layer.file).stem().string();
        }
        if (const std::string_view reason = why_not_planar(problem_.metric(k)); !reason.empty()) {
            why_no_coordinates_ = fmt::format("{} {}", layer.file, reason);
        }
        if (layers_.front().labels.empty()) {
            layers_.front().labels = layer.labels;
        }
        if (layers_.front().places.empty()) {
            layers_.front().places = layer.places;
        }
    }
    for (int node = 0; node < problem_.size() && why_no_coordinates_.empty(); ++node) {
        for (int k = 0; k < problem_.objectives(); ++k) {
            const geometry::Point& point = problem_.metric(k).points()[node];
            coordinates_.insert(coordinates_.end(), {point.x, point.y});
        }
    }
}

jm::InstanceInfo Domain::info() const {
    jm::InstanceInfo info;
    for (const Layer& layer : layers_) {
        const bool unique = std::ranges::count(layers_, layer.name, &Layer::name) == 1;
        info.objectives.push_back({layers_.size() == 1 ? "length"
                                   : unique ? layer.name
                                            : fmt::format("length {}", info.objectives.size() + 1),
                                   layer.unit});
    }
    info.heuristics = neighbour_lists_ ? classic::Heuristics::list() : Heuristics::list(problem_);
    info.heuristic_set = neighbour_lists_ ? "classic" : "modern";
    info.dimension = problem_.size();
    return info;
}

jm_matrix Domain::matrix(std::string_view /*name*/) const {
    if (!why_no_coordinates_.empty()) {
        throw jm::BadInput(why_no_coordinates_);
    }
    return {coordinates_.data(), static_cast<std::uint64_t>(problem_.size()), 2 * layers_.size()};
}

std::string Domain::label(int node) const {
    const std::vector<std::string>& labels = layers_.front().labels;
    return labels.empty() || labels[node].empty() ? std::to_string(node + 1) : labels[node];
}

Domain::Context::Context(const Domain& domain, jm::Host host, std::uint64_t seed)
    : domain_(domain),
      problem_(domain.problem_),
      heuristics_(problem_, domain.pool_, host, seed),
      comparison_(problem_) {
    if (domain.neighbour_lists_) {
        classic_.emplace(problem_, *domain.neighbour_lists_, host, seed);
    }
}

jm::Value Domain::Context::value(const Tour& tour) { return value_of(tour.lengths); }

jm::Value Domain::Context::recompute(const Tour& tour) {
    tour.unfold(order_);
    const Faults faults(order_, problem_.size());
    return value_of(problem_.measure(faults.repaired), static_cast<double>(faults.count()));
}

bool Domain::Context::equal(const Tour& a, const Tour& b) {
    return a.lengths == b.lengths && comparison_.differing_edges(a, b) == 0;
}

double Domain::Context::distance(const Tour& a, const Tour& b) {
    return static_cast<double>(comparison_.differing_edges(a, b)) / problem_.size();
}

jm::Span<const std::int32_t> Domain::Context::encode(const Tour& tour) { return canonical(tour); }

void Domain::Context::decode(jm::Span<const std::int32_t> items, Tour& tour) {
    Faults faults({items.data(), items.size()}, problem_.size());
    if (faults.count() > 0) {
        throw jm::BadInput("the sequence is no tour: counting from 1, " +
                           faults.messages().front());
    }
    tour = Tour::of(problem_, std::move(faults.repaired));
}

std::string Domain::Context::write(const Tour& tour, std::string_view format) {
    if (format != "csv") {
        return write_tour(canonical(tour), domain_.name_,
                          std::span(tour.lengths).first(problem_.objectives()));
    }
    formats::CsvWriter writer;
    for (const std::vector<std::string>& row : itinerary(canonical(tour))) {
        for (const std::string& cell : row) {
            writer.text(cell);
        }
        writer.end_row();
    }
    return writer.content();
}

void Domain::Context::read(jm::File file, Tour& tour, jm::Sink warn) {
    Faults faults(read_visits(file, domain_.layers_.front().labels, problem_.metric(0), warn),
                  problem_.size());
    for (const std::string& message : faults.messages()) {
        warn(fmt::format("{}: {}; the tour is mended", file.name, message));
    }
    tour = Tour::of(problem_, std::move(faults.repaired));
}

jm::Value Domain::Context::evaluate(jm::File file, jm::Sink violation) {
    std::vector<int> visits =
        read_visits(file, domain_.layers_.front().labels, problem_.metric(0), {});
    const Faults faults(visits, problem_.size());
    for (const std::string& message : faults.messages()) {
        violation(message);
    }
    std::erase_if(visits, [this](int node) { return node >= problem_.size(); });
    return value_of(problem_.measure(visits), static_cast<double>(faults.count()));
}

std::string Domain::Context::json(const Tour& tour) {
    return "{\"tour\":[" + numbered(canonical(tour), ",") + "]" + domain_.input_.members + "}";
}

std::string Domain::Context::summary(const Tour& tour) {
    constexpr int shown = 20;
    const Order& order = canonical(tour);
    std::string text = fmt::format("Tour of {} node{}:", order.size(), order.size() > 1 ? "s" : "");
    for (int place = 0; place < std::min(shown, problem_.size()); ++place) {
        text += fmt::format(" {} >", formats::shortened(domain_.label(order[place]), 30));
    }
    return fmt::format("{}{} {}\n{}", text, problem_.size() > shown ? " ... >" : "",
                       formats::shortened(domain_.label(order.front()), 30), domain_.input_.lines);
}

void Domain::Context::draw(const Tour& tour, jm::Canvas canvas) {
    const std::vector<geometry::Point>& places = domain_.layers_.front().places;
    const Order& order = canonical(tour);
    for (int node = 0; node < std::ssize(places); ++node) {
        canvas.point(places[node].x, places[node].y, domain_.label(node), node == 0);
    }
    std::vector<std::uint32_t> line;
    if (!places.empty()) {
        line.assign(order.begin(), order.end());
        line.push_back(order.front());
    }
    canvas.line(line, "Tour");
    for (const std::vector<std::string>& row : itinerary(order)) {
        canvas.row(row);
    }
}

const Order& Domain::Context::canonical(const Tour& tour) {
    tour.unfold(order_);
    std::ranges::rotate(order_, std::ranges::find(order_, 0));
    if (!problem_.directed() && order_.size() > 2 && order_[1] > order_.back()) {
        std::reverse(order_.begin() + 1, order_.end());
    }
    return order_;
}

std::vector<std::vector<std::string>> Domain::Context::itinerary(const Order& order) const {
    std::vector<std::vector<std::string>> rows{{"visit", "node", "label"}};
    for (const jm::Objective& objective : domain_.info().objectives) {
        rows.front().push_back(objective.name + " so far");
    }
    Lengths travelled{};
    for (std::size_t place = 0; place < order.size(); ++place) {
        const int node = order[place];
        problem_.count(order[place > 0 ? place - 1 : 0], node, 1, travelled);
        rows.push_back({std::to_string(place + 1), std::to_string(node + 1), domain_.label(node)});
        for (int k = 0; k < problem_.objectives(); ++k) {
            rows.back().push_back(fmt::format("{:.10g}", travelled[k]));
        }
    }
    return rows;
}

}  // namespace tour
