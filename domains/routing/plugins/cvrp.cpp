#include "journeyman/domain.hpp"
#include "routing/files/cost_domain.hpp"
#include "routing/files/generator.hpp"

namespace {

class Cvrp : public routing::CostDomain {
public:
    static constexpr routing::Variant variant{};

    static jm::DomainAbout about() {
        return described("cvrp", "Capacitated vehicle routing: routes return to the depot.",
                         variant);
    }
    static std::uint32_t recognise(jm::Files files) {
        return routing::recognise_instance(files, "cvrp");
    }
    static std::string generate(std::uint64_t size, std::uint64_t seed,
                                const jm::Settings& settings) {
        return routing::generate(size, seed, settings, variant.open);
    }

    Cvrp(jm::Files files, const jm::Settings& settings, jm::Sink warn)
        : CostDomain(files, settings, warn, variant) {}
};

}  // namespace

JOURNEYMAN_DOMAIN(Cvrp)
