// The knapsack problem: pack the most value within a capacity. Put your own problem in its place;
// journeyman/domain.hpp lists all that a domain may have.
#include <journeyman/domain.hpp>

namespace {

struct Item {
    std::int64_t value;
    std::int64_t weight;
};

class Domain {
public:
    static jm::DomainAbout about() {
        return {{"my_domain", "Packs the most value within a capacity", {}}};
    }

    // The file holds the number of items and the capacity, then each item's value and weight.
    // Every file that is solved comes here, and one that makes this throw is foreign.
    static std::uint32_t recognise(jm::Files files) {
        jm::Reader reader(jm::only(files));
        reader.integer("the number of items", 1, 1'000'000);
        return reader.skip_line() == 1 ? JM_READABLE : JM_FOREIGN;
    }

    Domain(jm::Files files, const jm::Settings& /*settings*/, jm::Sink /*warn*/) {
        jm::Reader reader(jm::only(files));
        const auto count = reader.integer("the number of items", 1, 1'000'000);
        capacity_ = reader.integer("the capacity", 0, 1e15);
        for (int item = 0; item < count; ++item) {
            items_.push_back(
                {reader.integer("a value", 0, 1e9), reader.integer("a weight", 0, 1e9)});
        }
        reader.expect_end();
    }

    // With a generator, 'train' and 'plugins check' need no instances from the user.
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& /*settings*/) {
        jm::Random random(seed);
        std::string text = std::to_string(size) + " " + std::to_string(250 * size) + "\n";
        for (std::uint64_t item = 0; item < size; ++item) {
            const int weight = random.between(1, 1000);
            text += std::to_string(weight + random.between(0, 200)) + " " + std::to_string(weight) +
                    "\n";
        }
        return text;
    }

    enum Heuristic { flip, refill, trade };

    jm::InstanceInfo info() const {
        jm::InstanceInfo info;
        info.objectives = {{"value", "", JM_MAXIMISE}};
        info.heuristics = {{"flip", JM_MUTATION, JM_USES_INTENSITY},
                           {"refill", JM_RUIN_RECREATE, JM_USES_INTENSITY},
                           {"trade", JM_LOCAL_SEARCH, JM_USES_DEPTH}};
        info.prohibitive_price = 1e9;  // No item is worth one unit of overload.
        info.dimension = items_.size();
        return info;
    }

    // The totals are kept up to date, so that a step need not add up all items.
    struct Solution {
        std::vector<char> packed;
        std::int64_t value = 0;
        std::int64_t weight = 0;

        bool operator==(const Solution& other) const { return packed == other.packed; }
    };

    class Context {
    public:
        Context(const Domain& domain, jm::Host host, std::uint64_t seed)
            : items_(domain.items_), capacity_(domain.capacity_), host_(host), random_(seed) {}

        void construct(Solution& solution, const jm_preference* /*preference*/) {
            solution = {std::vector<char>(items_.size())};
            fill(solution, items_.size());
        }

        void apply(jm::Move& move, Solution& solution, const Solution* /*mate*/) {
            const auto strength = static_cast<std::size_t>(1 + 9 * move.intensity());
            const auto tries = static_cast<std::size_t>(10 + 1000 * move.depth());
            switch (move.heuristic()) {
                case flip:
                    for (std::size_t done = 0; done < strength; ++done) {
                        toggle(solution, any_item());
                    }
                    break;
                case refill:
                    for (std::size_t done = 0; done < 2 * strength; ++done) {
                        if (const std::size_t item = any_item(); solution.packed[item]) {
                            toggle(solution, item);
                        }
                    }
                    fill(solution, 10 * strength);
                    break;
                default:
                    for (std::size_t done = 0; done < tries && !host_.expired(); ++done) {
                        try_trade(solution);
                    }
                    move.add_work(tries);  // It stands in for time under --steps.
            }
        }

        // The objective, and the violation: how far the solution is from feasible.
        jm::Value value(const Solution& solution) const {
            return {static_cast<double>(solution.value), static_cast<double>(overload(solution))};
        }

        // The same without the totals. The host checks every result with it.
        jm::Value recompute(const Solution& solution) const {
            Solution fresh{std::vector<char>(items_.size())};
            for (std::size_t item = 0; item < items_.size(); ++item) {
                if (solution.packed[item]) {
                    toggle(fresh, item);
                }
            }
            return value(fresh);
        }

        double distance(const Solution& a, const Solution& b) const {
            double different = 0;
            for (std::size_t item = 0; item < items_.size(); ++item) {
                different += a.packed[item] != b.packed[item];
            }
            return different / static_cast<double>(items_.size());
        }

        // A solution's file lists the packed items, from 1.
        std::string write(const Solution& solution, std::string_view /*format*/) const {
            std::string text;
            for (std::size_t item = 0; item < items_.size(); ++item) {
                text += solution.packed[item] ? std::to_string(item + 1) + "\n" : "";
            }
            return text;
        }

        void read(jm::File file, Solution& solution, jm::Sink warn) const {
            solution = {std::vector<char>(items_.size())};
            for (jm::Reader reader(file); !reader.at_end();) {
                const std::size_t item = reader.integer("an item", 1, items_.size()) - 1;
                if (solution.packed[item]) {
                    reader.fail("this item is packed twice");
                }
                toggle(solution, item);
            }
            if (overload(solution) > 0) {
                warn("the items weigh " + std::to_string(overload(solution)) + " too much");
            }
        }

    private:
        std::size_t any_item() { return random_.below(items_.size()); }

        std::int64_t overload(const Solution& solution) const {
            return std::max<std::int64_t>(solution.weight - capacity_, 0);
        }

        void toggle(Solution& solution, std::size_t item) const {
            const int sign = solution.packed[item] ? -1 : 1;
            solution.packed[item] ^= 1;
            solution.value += sign * items_[item].value;
            solution.weight += sign * items_[item].weight;
        }

        void fill(Solution& solution, std::size_t tries) {
            for (std::size_t done = 0; done < tries; ++done) {
                const std::size_t item = any_item();
                if (!solution.packed[item] && solution.weight + items_[item].weight <= capacity_) {
                    toggle(solution, item);
                }
            }
        }

        // Toggles two items, and undoes that if it is worse. Overload counts first.
        void try_trade(Solution& solution) {
            const std::pair before(overload(solution), -solution.value);
            const std::size_t one = any_item();
            const std::size_t other = any_item();
            toggle(solution, one);
            toggle(solution, other);
            if (std::pair(overload(solution), -solution.value) > before) {
                toggle(solution, one);
                toggle(solution, other);
            }
        }

        const std::vector<Item>& items_;
        std::int64_t capacity_;
        jm::Host host_;
        jm::Random random_;
    };

private:
    std::vector<Item> items_;
    std::int64_t capacity_ = 0;
};

}  // namespace

JOURNEYMAN_DOMAIN(Domain)
