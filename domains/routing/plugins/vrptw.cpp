#include "journeyman/domain.hpp"
#include "routing/files/cost_domain.hpp"
#include "routing/files/timed_generator.hpp"

namespace {

class Vrptw : public routing::CostDomain {
public:
    // Neither HyFlex nor the tables of best known solutions round.
    static constexpr routing::Variant variant{.euclidean = geometry::Rounding::none,
                                              .windows = true};

    static jm::DomainAbout about() {
        jm::DomainAbout about = described(
            "vrptw", "Vehicle routing with time windows: each stop is served within its own.",
            variant);
        about.generator_parameters = routing::timed_generator_parameters();
        return about;
    }
    static std::uint32_t recognise(jm::Files files) {
        return routing::recognise_instance(files, "vrptw");
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return routing::generate_timed(size, seed, settings);
    }

    Vrptw(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : CostDomain(files, settings, warn, variant) {}
};

}  // namespace

JOURNEYMAN_DOMAIN(Vrptw)
