appId: app.shiftscribe
productName: Shiftscribe
directories:
  output: release
  buildResources: main/desktop/assets
publish: null

# Every native module ships N-API prebuilds, which serve Node and Electron alike.
npmRebuild: false

# Plain files: ONNX Runtime and the decoders open theirs natively, which cannot see into an archive.
asar: false

files:
  - dist/**
  - presets/**
  - main/analyst/weights/**
  - main/cli/sample/**
  - main/desktop/assets/*.png
  - LICENSE
  - NOTICES.md
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'

electronFuses:
  # audio-mcp and the analyst run as Node, through the app's own binary.
  runAsNode: true
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

win:
  target: nsis

mac:
  # ONNX Runtime has no build for Intel Macs.
  target: [{ target: dmg, arch: arm64 }]
  category: public.app-category.business
  hardenedRuntime: true
  entitlements: main/desktop/assets/entitlements.mac.plist
  entitlementsInherit: main/desktop/assets/entitlements.mac.plist
  extendInfo:
    NSMicrophoneUsageDescription: Shiftscribe records a handover when you press Record.

linux:
  target: AppImage
  category: Office
