# Delete this file once it has been applied.

import {
  for_each = module.app.import_ids.definitions
  to       = module.app.kubernetes_manifest.definitions[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.config
  to       = module.app.kubernetes_manifest.config[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.secrets
  to       = module.app.kubernetes_secret_v1.secrets[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.setup
  to       = module.app.kubernetes_manifest.setup[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.workloads
  to       = module.app.kubernetes_manifest.workloads[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.rest
  to       = module.app.kubernetes_manifest.rest[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.extensions
  to       = module.app.kubernetes_manifest.extensions[each.key]
  id       = each.value
}

import {
  for_each = module.app.import_ids.finish
  to       = module.app.kubernetes_manifest.finish[each.key]
  id       = each.value
}
