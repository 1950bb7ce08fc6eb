#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journeyman/domain.hpp"
#include "tours/classic/classic.hpp"
#include "tours/files/layers.hpp"
#include "tours/search/heuristics.hpp"

namespace tour {

// All that the domains of tours share. Each adds `about`, `recognise`, `generate` and a constructor
// that reads its files.
class Domain {
public:
    using Solution = Tour;
    class Context;

    static jm::DomainAbout describe(const char* name, const char* summary, const char* solver);
    static std::vector<std::string> labels(jm::Files files);

    enum class HeuristicSet { modern, classic };

    explicit Domain(std::vector<Layer> layers, HeuristicSet set = HeuristicSet::modern);

    jm::InstanceInfo info() const;
    double cost_scale() const { return pool_.short_edge(0); }
    // "coordinates" has a row for each node: x1, y1, x2, y2 and so on.
    jm_matrix matrix(std::string_view name) const;

private:
    std::string label(int node) const;

    std::vector<Layer> layers_;  // Their metrics have moved to the problem.
    InputDescription input_;
    Problem problem_;
    EdgePool pool_;
    std::optional<classic::NeighbourLists> neighbour_lists_;  // Only for the classic set.
    std::string name_;
    std::vector<double> coordinates_;
    std::string why_no_coordinates_;
};

class Domain::Context {
public:
    Context(const Domain& domain, jm::Host host, std::uint64_t seed);

    void construct(Tour& tour, const jm_preference* preference) {
        if (classic_) {
            classic_->construct(tour);
        } else {
            heuristics_.construct(tour, preference);
        }
    }
    void apply(jm::Move& move, Tour& tour, const Tour* mate) {
        if (classic_) {
            classic_->apply(move, tour, mate);
        } else {
            heuristics_.apply(move, tour, mate);
        }
    }
    static jm::Value value(const Tour& tour);
    jm::Value recompute(const Tour& tour);
    bool equal(const Tour& a, const Tour& b);
    double distance(const Tour& a, const Tour& b);

    // A sequence lists each node once, numbered from 0.
    jm::Span<const std::int32_t> encode(const Tour& tour);
    void decode(jm::Span<const std::int32_t> items, Tour& tour);

    std::string write(const Tour& tour, std::string_view format);
    void read(jm::File file, Tour& tour, jm::Sink warn);
    jm::Value evaluate(jm::File file, jm::Sink violation);
    std::string json(const Tour& tour);
    std::string summary(const Tour& tour);
    void draw(const Tour& tour, jm::Canvas canvas);

private:
    // From the first node on; where the direction is free, towards its lower neighbour.
    const Order& canonical(const Tour& tour);
    // A heading, and a row for each visit with the lengths travelled until then.
    std::vector<std::vector<std::string>> itinerary(const Order& order) const;

    const Domain& domain_;
    const Problem& problem_;
    Heuristics heuristics_;
    std::optional<classic::Heuristics> classic_;
    Comparison comparison_;
    Order order_;
};

}  // namespace tour
