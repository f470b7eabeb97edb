#pragma once

#include <array>

#include <d3d11.h>

#include <vergence/direct3d.hpp>
#include <vergence/error.hpp>
#include <vergence/graphics.hpp>

/// The Direct3D 11 binding, for feature level 11.0 or later. Every call leaves the state of the immediate context as it
/// was, and none of that state affects what Vergence or the runtime draws.
namespace vergence::d3d11 {

/// How many threads use the immediate context at a time, through Vergence or not.
enum class Threads {
    one,      ///< Asking for a frame ends the one before.
    several,  ///< One can draw a frame while another waits for the next. It turns on `ID3D11Multithread`'s protection.
};

/// For `SessionOptions::graphics`. It keeps a reference to the device, which must be on `direct3d::headset_adapter()`.
[[nodiscard]] Result<Graphics> adopt(ID3D11Device* device, Threads threads = Threads::one);

/// What one eye is drawn into. With MSAA these are views of the multisampled images, and Vergence resolves them.
struct NativeTarget {
    ID3D11RenderTargetView* color;
    ID3D11DepthStencilView* depth;  ///< Null with `DepthTarget::none`.
    D3D11_VIEWPORT viewport;
};

/// The pointers are good until the frame ends. No reference is added.
NativeTarget native(const RenderTarget& target);

template <class View>
struct Views {
    View* all;                   ///< In an array target it has both eyes, for `SV_RenderTargetArrayIndex`.
    std::array<View*, 2> layer;  ///< By `RenderTarget::layer`.
};

struct NativeImage {
    ID3D11Texture2D* texture;             ///< Typeless, as a rule.
    DXGI_FORMAT format;                   ///< The views'.
    Views<ID3D11RenderTargetView> color;  ///< All null in a depth image.
    Views<ID3D11DepthStencilView> depth;  ///< All null in a colour image.
};

/// All null for an empty image.
NativeImage native(const Image& image);

/// One of the program's own colour textures, or its swap chain's back buffer. Only the first mip level is used.
/// R8G8B8A8 and B8G8R8A8 hold sRGB-encoded colour, whether they are `_UNORM`, `_UNORM_SRGB` or `_TYPELESS`;
/// R16G16B16A16 holds linear floats.
///
/// To be mirrored into it needs `D3D11_BIND_RENDER_TARGET`; for an overlay, `D3D11_BIND_SHADER_RESOURCE` and one
/// sample. The result keeps a reference to it, so destroy that before `ResizeBuffers`.
[[nodiscard]] Result<Texture> wrap(const Graphics& graphics, ID3D11Texture2D* texture);

}  // namespace vergence::d3d11
