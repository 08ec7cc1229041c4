radv_only = '/usr/share/vulkan/icd.d/radeon_icd.@0@.json'.format(host_machine.cpu())

foreach name : ['address_space', 'kernel', 'packets', 'instructions', 'hazards', 'disassembler',
                'altered', 'routes']
  test('amd_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      dependencies: [core, cmocka], build_by_default: false),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'VK_ICD_FILENAMES': radv_only},
    suite: 'unit', protocol: 'tap', timeout: 300)
endforeach
