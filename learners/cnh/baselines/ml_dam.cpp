#include "cnh/learner.hpp"

JOURNEYMAN_LEARNER(cnh::Learner<cnh::Method::ml_dam>)
