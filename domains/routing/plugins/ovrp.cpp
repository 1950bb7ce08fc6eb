#include "journeyman/domain.hpp"
#include "routing/files/cost_domain.hpp"
#include "routing/files/generator.hpp"

namespace {

class Ovrp : public routing::CostDomain {
public:
    // The literature on open routes does not round.
    static constexpr routing::Variant variant{.open = true, .euclidean = geometry::Rounding::none};

    static jm::DomainAbout about() {
        return described("ovrp", "Open vehicle routing: routes end at their last customer.",
                         variant);
    }
    static std::uint32_t recognise(jm::Files files) {
        return routing::recognise_instance(files, "ovrp");
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return routing::generate(size, seed, settings, variant.open);
    }

    Ovrp(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : CostDomain(files, settings, warn, variant) {}
};

}  // namespace

JOURNEYMAN_DOMAIN(Ovrp)
