#include "openvr/mock/direct3d.hpp"
#include "openvr/mock/parts.hpp"

namespace steamvr {

std::uint64_t default_adapter() { refuse("Direct3D"); }
void read_direct3d(const vr::Texture_t& /*texture*/, Picture& /*picture*/) { refuse("Direct3D"); }

}  // namespace steamvr
