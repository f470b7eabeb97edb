#pragma once

#include <array>

#include <d3d12.h>

#include <vergence/direct3d.hpp>
#include <vergence/error.hpp>
#include <vergence/graphics.hpp>

/// The Direct3D 12 binding. Create the device on `direct3d::headset_adapter()`. Projections are in
/// `ClipSpace::direct3d`, and (0, 0) is the top left.
///
/// **States.** A target's colour resources arrive in `D3D12_RESOURCE_STATE_RENDER_TARGET` and its depth resources in
/// `D3D12_RESOURCE_STATE_DEPTH_WRITE`, the multisampled ones too, with no defined content. A program that only draws
/// into them needs no barrier. One that changes a state must change it back, for every subresource.
///
/// **Order.** Execute the command lists that draw a frame, on the adopted queue, before `Frame::mirror` and
/// `Frame::submit`. Vergence executes command lists of its own there, and never touches the program's. Work on another
/// queue needs a `Wait` on the adopted one first. A frame may be drawn and submitted on any thread.
///
/// **MSAA.** Draw into `msaa_color` and `msaa_depth`, as `native` has it, and Vergence resolves them: colour to the
/// mean of its samples, and submitted depth to its first sample. Stencil is not resolved.
namespace vergence::d3d12 {

/// For `SessionOptions::graphics`. `queue` is a direct command queue of `device`. The result holds a reference to
/// both. It compiles Vergence's shaders, with the system's d3dcompiler_47.dll.
///
/// `Session::open` fails with `wrong_gpu` if the headset is on another adapter. Once the device is removed, calls fail
/// with `graphics_failed`; adopt a new device and open a new session.
[[nodiscard]] Result<Graphics> adopt(ID3D12Device* device, ID3D12CommandQueue* queue);

/// What one eye is drawn into, and what a pipeline state needs to know of it. With MSAA these are the multisampled
/// images. The runtime may have chosen BGRA, or another depth format, so take the formats from here.
struct NativeTarget {
    D3D12_CPU_DESCRIPTOR_HANDLE color{};  ///< A render-target view.
    D3D12_CPU_DESCRIPTOR_HANDLE depth{};  ///< A depth-stencil view. Its `ptr` is 0 with `DepthTarget::none`.
    D3D12_VIEWPORT viewport{};
    D3D12_RECT scissor{};
    DXGI_FORMAT color_format = DXGI_FORMAT_UNKNOWN;
    DXGI_FORMAT depth_format = DXGI_FORMAT_UNKNOWN;
    DXGI_SAMPLE_DESC samples{1, 0};
};

/// The descriptors are good until the frame ends. The formats stay until `Stereo::target_generation` changes.
NativeTarget native(const RenderTarget& target);

/// Render-target views of a colour image, or depth-stencil views of a depth image.
struct Views {
    D3D12_CPU_DESCRIPTOR_HANDLE all{};  ///< In an array target it has both eyes, for `SV_RenderTargetArrayIndex`.
    std::array<D3D12_CPU_DESCRIPTOR_HANDLE, 2> layer{};  ///< By `RenderTarget::layer`.
};

struct NativeImage {
    /// Typeless, as a rule. Submitted depth may have `D3D12_RESOURCE_FLAG_DENY_SHADER_RESOURCE`. No reference is added.
    ID3D12Resource* texture = nullptr;
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;  ///< The views'.
    Views views;
};

/// All null for an empty image.
NativeImage native(const Image& image);

/// One of the program's own single-sampled 2D colour textures, with one layer, such as a swap chain's buffer. An 8-bit
/// one (R8G8B8A8 or B8G8R8A8) holds sRGB-encoded colour, whether its format is `_UNORM`, `_UNORM_SRGB` or `_TYPELESS`;
/// R16G16B16A16 holds linear colour. Only its top mip level is used. To be mirrored into, it needs
/// `D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET`.
///
/// `state` is the one that all its subresources are in, on the adopted queue, whenever Vergence uses it: in
/// `Frame::mirror`, and for an overlay's picture in `Frame::submit` too. Vergence leaves it in that state. For a swap
/// chain's buffer that is `D3D12_RESOURCE_STATE_PRESENT`.
///
/// The result holds a reference. Destroying it waits for Vergence's last use of the texture and drops that reference,
/// so keep it from frame to frame, and destroy it before `ResizeBuffers`.
[[nodiscard]] Result<Texture> wrap(const Graphics& graphics, ID3D12Resource* texture, D3D12_RESOURCE_STATES state);

}  // namespace vergence::d3d12
