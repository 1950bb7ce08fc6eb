// Weighted vertex cover: choose the cheapest vertices that touch every edge. Put your own problem
// in its place; journeyman/domain.hpp lists all that a domain may have.
#include <journeyman/domain.hpp>

namespace {

struct Vertex {
    std::int64_t cost;
    std::vector<std::size_t> neighbours;
};

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"my_domain", "The cheapest vertices that touch every edge", {}}};
    }

    // The file has the numbers of vertices and edges, each vertex's cost, then each edge's ends.
    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/) {
        jm::Reader reader(jm::only(files));
        const auto count = reader.integer("the number of vertices", 1, 1'000'000);
        edges_ = reader.integer("the number of edges", 0, 100'000'000);
        for (int vertex = 0; vertex < count; ++vertex) {
            vertices_.push_back({reader.integer("a cost", 0, 1'000'000), {}});
        }
        for (int edge = 0; edge < edges_; ++edge) {
            const std::size_t one = reader.integer("a vertex", 1, count) - 1;
            const std::size_t other = reader.integer("a vertex", 1, count) - 1;
            if (one == other) {
                reader.fail("an edge joins two different vertices");
            }
            vertices_[one].neighbours.push_back(other);
            vertices_[other].neighbours.push_back(one);
        }
        reader.expect_end();
    }

    // With a generator, 'train' and 'plugins check' need no instances from the user.
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& /*settings*/) {
        jm::Random random(seed);
        const std::uint64_t edges = size > 1 ? 3 * size : 0;
        std::string text = std::to_string(size) + " " + std::to_string(edges) + "\n";
        for (std::uint64_t vertex = 0; vertex < size; ++vertex) {
            text += std::to_string(random.between(20, 120)) + "\n";
        }
        for (std::uint64_t edge = 0; edge < edges; ++edge) {
            const std::uint64_t one = random.below(size);
            const std::uint64_t other = (one + 1 + random.below(size - 1)) % size;
            text += std::to_string(one + 1) + " " + std::to_string(other + 1) + "\n";
        }
        return text;
    }

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"cost", "", JM_MINIMISE}};
        info.prohibitive_price = 1e7;  // No vertex costs as much as an uncovered edge.
        info.dimension = vertices_.size();
        return info;
    }

    // The totals are kept up to date, so that a step need not go through the whole graph.
    struct Solution {
        std::vector<char> chosen;
        std::int64_t cost = 0;
        std::int64_t uncovered = 0;

        bool operator==(const Solution& other) const { return chosen == other.chosen; }
    };

    class Context {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : vertices_(domain.vertices_), edges_(domain.edges_), host_(host), random_(seed) {}

        static jm::Heuristics<Context, Solution> heuristics() {
            return {{"flip", JM_MUTATION, JM_USES_INTENSITY, &Context::flip},
                    {"replace", JM_RUIN_RECREATE, JM_USES_INTENSITY, &Context::replace},
                    {"prune", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Context::prune}};
        }

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            solution = nothing();
            for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
                toggle(solution, vertex);
            }
            for (std::size_t done = 0; done < vertices_.size(); ++done) {
                improve(solution, any_vertex());
            }
        }

        // The objective, and the violation: how far the solution is from feasible.
        jm::Value value(const Solution& solution) const {
            return {static_cast<double>(solution.cost), static_cast<double>(solution.uncovered)};
        }

        // The same without the totals. The host checks every result with it.
        jm::Value recompute(const Solution& solution) const {
            Solution fresh = nothing();
            for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
                if (solution.chosen[vertex]) {
                    toggle(fresh, vertex);
                }
            }
            return value(fresh);
        }

        double distance(const Solution& a, const Solution& b) const {
            double different = 0;
            for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
                different += a.chosen[vertex] != b.chosen[vertex];
            }
            return different / static_cast<double>(vertices_.size());
        }

        // A solution's file lists the chosen vertices, from 1.
        std::string write(const Solution& solution, std::string_view /*format*/) const {
            std::string text;
            for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
                text += solution.chosen[vertex] ? std::to_string(vertex + 1) + "\n" : "";
            }
            return text;
        }

        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            solution = nothing();
            for (jm::Reader reader(file); !reader.at_end();) {
                const std::size_t vertex = reader.integer("a vertex", 1, vertices_.size()) - 1;
                if (solution.chosen[vertex]) {
                    reader.fail("this vertex is chosen twice");
                }
                toggle(solution, vertex);
            }
            if (solution.uncovered > 0) {
                warn(std::to_string(solution.uncovered) + " edges are not covered");
            }
        }

    private:
        void flip(jm::Move& move, Solution& solution) {
            for (int done = 0; done <= 9 * move.intensity(); ++done) {
                toggle(solution, any_vertex());
            }
        }

        // Drops vertices, chooses their neighbours, and drops what those make needless.
        void replace(jm::Move& move, Solution& solution) {
            for (int done = 0; done <= 9 * move.intensity(); ++done) {
                const std::size_t vertex = any_vertex();
                if (solution.chosen[vertex]) {
                    toggle(solution, vertex);
                }
                for (const std::size_t neighbour : vertices_[vertex].neighbours) {
                    improve(solution, neighbour);
                    for (const std::size_t further : vertices_[neighbour].neighbours) {
                        if (further != vertex) {
                            improve(solution, further);
                        }
                    }
                }
                move.add_work(30);  // It stands in for time under --steps.
            }
        }

        void prune(jm::Move& move, Solution& solution) {
            for (int done = 0; done < 10 + 1000 * move.depth() && !host_.expired(); ++done) {
                improve(solution, any_vertex());
                move.add_work(1);
            }
        }

        // Toggles the vertex, and undoes that if it is worse. Uncovered edges count first.
        void improve(Solution& solution, std::size_t vertex) const {
            const std::pair before(solution.uncovered, solution.cost);
            toggle(solution, vertex);
            if (std::pair(solution.uncovered, solution.cost) > before) {
                toggle(solution, vertex);
            }
        }

        void toggle(Solution& solution, std::size_t vertex) const {
            const int sign = solution.chosen[vertex] ? -1 : 1;
            solution.chosen[vertex] ^= 1;
            solution.cost += sign * vertices_[vertex].cost;
            for (const std::size_t neighbour : vertices_[vertex].neighbours) {
                solution.uncovered -= solution.chosen[neighbour] ? 0 : sign;
            }
        }

        Solution nothing() const { return {std::vector<char>(vertices_.size()), 0, edges_}; }
        std::size_t any_vertex() { return random_.below(vertices_.size()); }

        const std::vector<Vertex>& vertices_;
        std::int64_t edges_;
        jm::Host host_;
        jm::Random random_;
    };

private:
    std::vector<Vertex> vertices_;
    std::int64_t edges_ = 0;
};

}  // namespace

JOURNEYMAN_DOMAIN(Domain)
