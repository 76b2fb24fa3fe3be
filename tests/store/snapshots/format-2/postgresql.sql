SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.deskhand_allowances (
    team text NOT NULL,
    day text NOT NULL,
    who text NOT NULL,
    runs double precision NOT NULL,
    attachments double precision NOT NULL,
    megabytes double precision NOT NULL,
    tokens double precision NOT NULL,
    dollars double precision NOT NULL
);
CREATE TABLE public.deskhand_answers (
    id text NOT NULL,
    team text NOT NULL,
    question text NOT NULL,
    answer text NOT NULL,
    groups text NOT NULL,
    author text NOT NULL,
    approved_at double precision NOT NULL
);
CREATE TABLE public.deskhand_approvals (
    id text NOT NULL,
    run_id text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    deciders text,
    status text NOT NULL,
    requested_at double precision NOT NULL,
    expires_at double precision,
    announce_at double precision,
    body text NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.deskhand_attachments (
    id text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text,
    created_at double precision NOT NULL
);
CREATE TABLE public.deskhand_deliveries (
    id text NOT NULL,
    team text NOT NULL,
    platform text NOT NULL,
    room text NOT NULL,
    message text NOT NULL,
    run_id text,
    posted json NOT NULL,
    created_at double precision NOT NULL,
    held_until double precision NOT NULL,
    changes integer NOT NULL,
    failures integer NOT NULL,
    worker text
);
CREATE TABLE public.deskhand_documents (
    id text NOT NULL,
    collection text NOT NULL,
    folder text NOT NULL,
    name text NOT NULL,
    groups text NOT NULL,
    status text NOT NULL,
    detail text NOT NULL,
    stamp text NOT NULL,
    digest text NOT NULL,
    size bigint NOT NULL,
    passages integer NOT NULL,
    team text DEFAULT ''::text NOT NULL,
    format text DEFAULT ''::text NOT NULL,
    url text,
    reader integer DEFAULT 0 NOT NULL,
    indexed_at double precision
);
CREATE TABLE public.deskhand_events (
    run_id text NOT NULL,
    id integer NOT NULL,
    type text NOT NULL,
    body text
);
CREATE TABLE public.deskhand_handovers (
    id text NOT NULL,
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text NOT NULL,
    body text NOT NULL,
    requested_at double precision NOT NULL,
    announce_at double precision
);
CREATE TABLE public.deskhand_keys (
    digest text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    realm text NOT NULL,
    groups json NOT NULL,
    rate_limit integer,
    created_at double precision NOT NULL,
    revoked_at double precision,
    team text
);
CREATE TABLE public.deskhand_originals (
    document_id text NOT NULL,
    content bytea NOT NULL,
    ticket text DEFAULT ''::text NOT NULL,
    part integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.deskhand_passages (
    id bigint NOT NULL,
    document_id text NOT NULL,
    terms bytea NOT NULL,
    heading text NOT NULL,
    place text NOT NULL,
    page integer,
    text text NOT NULL,
    "position" integer DEFAULT 0 NOT NULL
);
CREATE SEQUENCE public.deskhand_passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deskhand_passages_id_seq OWNED BY public.deskhand_passages.id;
CREATE TABLE public.deskhand_presence (
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.deskhand_rates (
    caller text NOT NULL,
    since double precision NOT NULL,
    runs integer NOT NULL
);
CREATE TABLE public.deskhand_runs (
    id text NOT NULL,
    team text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    thread_id text NOT NULL,
    idempotency_key text,
    created_at double precision NOT NULL,
    include_steps boolean NOT NULL,
    drafts boolean NOT NULL,
    status text NOT NULL,
    attempt integer CONSTRAINT deskhand_runs_leg_not_null NOT NULL,
    worker text,
    takeovers integer NOT NULL,
    last_event integer NOT NULL,
    verdict text,
    outcome text,
    vote text,
    comment text,
    question text NOT NULL,
    answer text NOT NULL,
    result text NOT NULL,
    charts json,
    state text,
    title text,
    groups json,
    cause text,
    gap text,
    handover text
);
CREATE TABLE public.deskhand_secrets (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.deskhand_segments (
    number bigint NOT NULL,
    revision text NOT NULL
);
CREATE TABLE public.deskhand_source_notes (
    source text NOT NULL,
    key text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.deskhand_sources (
    key text NOT NULL,
    team text NOT NULL,
    settings text NOT NULL,
    requested_at double precision,
    queued_at double precision,
    started_at double precision,
    seen_at double precision,
    finished_at double precision,
    report text
);
CREATE TABLE public.deskhand_uploads (
    document_id text NOT NULL,
    ticket text NOT NULL,
    groups text NOT NULL
);
CREATE TABLE public.deskhand_usage (
    run_id text NOT NULL,
    model text NOT NULL,
    team text NOT NULL,
    day text NOT NULL,
    realm text NOT NULL,
    user_id text NOT NULL,
    user_name text NOT NULL,
    status text NOT NULL,
    verdict text,
    outcome text,
    vote text,
    seconds double precision NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost double precision
);
CREATE TABLE public.deskhand_vectors (
    passage_id bigint NOT NULL,
    model text NOT NULL,
    dimensions integer NOT NULL,
    vector real[] NOT NULL
);
CREATE TABLE public.deskhand_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deskhand_workers (
    id text NOT NULL,
    serving boolean NOT NULL,
    seen_at double precision NOT NULL,
    team text DEFAULT ''::text NOT NULL
);
ALTER TABLE ONLY public.deskhand_passages ALTER COLUMN id SET DEFAULT nextval('public.deskhand_passages_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('9d653ce1-406d-4854-8305-fa2fd2c76352', '1', 1798890125439, 1798890125439, 'deskhand');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('081951e3-9f3f-433a-a7b2-112f46d38081', 'deskhand:lotus', NULL, 200, NULL, NULL, true, false, 1, 1798890125464, 1798890125452, 'deskhand', NULL, NULL, NULL, NULL);
INSERT INTO dbos.queues VALUES ('8b4d9d25-5835-4613-9c7a-3f52d90c316a', 'deskhand-sync:lotus', NULL, 2, NULL, NULL, true, false, 1, 1798890125474, 1798890125473, 'deskhand', NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('87320a9a50e0480fb5e040e366ad3aa2:1', '{"namedArgs":{},"positionalArgs":["87320a9a50e0480fb5e040e366ad3aa2",1,null]}', 1798890131561);
INSERT INTO dbos.workflow_input VALUES ('f1cf5196fc28445d80e4ba85c2e137ef:1', '{"namedArgs":{},"positionalArgs":["f1cf5196fc28445d80e4ba85c2e137ef",1,null]}', 1798890131715);
INSERT INTO dbos.workflow_input VALUES ('dcc1285b3b6e401c94e9945b7141e80d:0', '{"namedArgs":{},"positionalArgs":["dcc1285b3b6e401c94e9945b7141e80d",0,null]}', 1798890131808);
INSERT INTO dbos.workflow_input VALUES ('0eb467ef9d00430eb5607e3b009d9a67:1', '{"namedArgs":{},"positionalArgs":["0eb467ef9d00430eb5607e3b009d9a67",1,null]}', 1798890132455);
INSERT INTO dbos.workflow_output VALUES ('87320a9a50e0480fb5e040e366ad3aa2:1', 'null', NULL, 1798890131721);
INSERT INTO dbos.workflow_output VALUES ('f1cf5196fc28445d80e4ba85c2e137ef:1', 'null', NULL, 1798890131811);
INSERT INTO dbos.workflow_output VALUES ('dcc1285b3b6e401c94e9945b7141e80d:0', 'null', NULL, 1798890131850);
INSERT INTO dbos.workflow_status VALUES ('87320a9a50e0480fb5e040e366ad3aa2:1', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, '5dca45d3f88e404abb270705df6851b1', 1798890131560, 1798890131721, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798890131627, NULL, 1, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798890131721, 'null', NULL, NULL, false, 'deskhand', '27418657-5d07-4487-8279-c6d148e47734', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('f1cf5196fc28445d80e4ba85c2e137ef:1', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, '5dca45d3f88e404abb270705df6851b1', 1798890131715, 1798890131811, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798890131724, NULL, 1, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798890131811, 'null', NULL, NULL, false, 'deskhand', '122575b5-b65e-4a45-a2a8-0ba7e7f4e7ef', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('dcc1285b3b6e401c94e9945b7141e80d:0', 'SUCCESS', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, '5dca45d3f88e404abb270705df6851b1', 1798890131806, 1798890131850, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798890131821, NULL, 2, NULL, NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798890131850, 'null', NULL, NULL, false, 'deskhand', '4c0951ed-ffdb-4135-b526-f7ae73f07f00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('0eb467ef9d00430eb5607e3b009d9a67:1', 'PENDING', 'deskhand.leg', NULL, NULL, NULL, NULL, NULL, NULL, '5dca45d3f88e404abb270705df6851b1', 1798890132455, 1798890132466, '1', NULL, NULL, NULL, 1, 'deskhand:lotus', NULL, NULL, NULL, 1798890132466, NULL, 1, NULL, NULL, '5c4aafca-3314-4642-bbb7-f23c9efea816', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'deskhand', '547acf3e-7748-4f3b-9e9c-421ca2e9079f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.deskhand_approvals VALUES ('1f26cd2d96824575b8eccc1d4b51846f', '87320a9a50e0480fb5e040e366ad3aa2', 'users', 'an', NULL, 'rejected', 1798890130.920037, NULL, NULL, '{"id":"1f26cd2d96824575b8eccc1d4b51846f","run_id":"87320a9a50e0480fb5e040e366ad3aa2","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:42:10.920193Z","expires_at":null,"status":"rejected","decided_by":"an","decided_by_name":"an","decided_in":"users","decided_at":"2027-01-02T11:42:11.554296Z","note":"Wrong person.","outcome":null}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('b7dd85c8cd544a888b3e7cf04c9cb5d7', '3de8a98048db48f3a39352b19e4e1dc9', 'users', 'an', NULL, 'cancelled', 1798890130.9488332, NULL, NULL, '{"id":"b7dd85c8cd544a888b3e7cf04c9cb5d7","run_id":"3de8a98048db48f3a39352b19e4e1dc9","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:42:10.948937Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":"2027-01-02T11:42:11.574554Z","note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('0556d98824064aadb601b610d91a6dd0', 'f1cf5196fc28445d80e4ba85c2e137ef', 'users', 'an', 'managers', 'approved', 1798890131.536668, NULL, NULL, '{"id":"0556d98824064aadb601b610d91a6dd0","run_id":"f1cf5196fc28445d80e4ba85c2e137ef","agent":"teller","tool":"close","arguments":{},"user_id":"an","user_name":"an","by":"managers","requested_at":"2027-01-02T11:42:11.536831Z","expires_at":null,"status":"approved","decided_by":"mai","decided_by_name":"mai","decided_in":"users","decided_at":"2027-01-02T11:42:11.593456Z","note":"Đồng ý.","outcome":"done"}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('974bcaa1720143ef8ce3445131570916', 'b955ec32fc644c8191d632ac0021ebb0', 'users', 'chi', NULL, 'open', 1798890132.2183764, NULL, 1798890132.2306745, '{"id":"974bcaa1720143ef8ce3445131570916","run_id":"b955ec32fc644c8191d632ac0021ebb0","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.218560Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('5121330e66af4370966a2c51070c6cf0', '06f011a7e13c4dbb86b180cf07886c68', 'users', 'chi', NULL, 'open', 1798890132.2667062, NULL, 1798890132.2700024, '{"id":"5121330e66af4370966a2c51070c6cf0","run_id":"06f011a7e13c4dbb86b180cf07886c68","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.266823Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_approvals VALUES ('c7d1c1bf6b9d44b4a1dee76a2b350f60', '0eb467ef9d00430eb5607e3b009d9a67', 'users', 'chi', NULL, 'approved', 1798890132.4176586, NULL, NULL, '{"id":"c7d1c1bf6b9d44b4a1dee76a2b350f60","run_id":"0eb467ef9d00430eb5607e3b009d9a67","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.417747Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:12.449711Z","note":null,"outcome":null}', 'lotus');
INSERT INTO public.deskhand_documents VALUES ('dcc55c28bf304e3eb346cca9ebd54e40', 'library', '/TEAM_FOLDER/internal', 'vault.md', '["staff"]', 'indexed', '', '38:1798890122556780747:1798890122556780747:deskhand=0.2.0,vietnamese=True,ocr=True', '4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122', 38, 1, 'lotus', '.md', NULL, 1, 1798890126.062887);
INSERT INTO public.deskhand_documents VALUES ('698334f5ad83458bb6cd949101fb3af7', 'library', '/TEAM_FOLDER/docs', '贷款/房贷.md', '[]', 'indexed', '', '34:1798890122556740557:1798890122556740557:deskhand=0.2.0,vietnamese=True,ocr=True', '6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181', 34, 1, 'lotus', '.md', NULL, 1, 1798890126.114598);
INSERT INTO public.deskhand_documents VALUES ('d7db87d802b2484db8b1286fbe4c0c37', 'library', '', 'tiết kiệm.md', '[]', 'indexed', '', 'deskhand=0.2.0,vietnamese=True,ocr=True', '2ad218f49dd40bbc51701237f737e8134d560aa8e26ac461b0e5445f63471d3f', 53, 1, 'lotus', '', NULL, 1, 1798890130.32199);
INSERT INTO public.deskhand_documents VALUES ('cdf41afa4c8240b5b2aadf3d39f5ccb4', 'library', '', 'bonus.md', '["staff"]', 'indexed', '', 'deskhand=0.2.0,vietnamese=True,ocr=True', '1a45e551f474126dc9c55830f9e1aa1c0c13d77aee6f7190cc7085e0532d28e4', 39, 1, 'lotus', '', NULL, 1, 1798890130.409448);
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 1, 'run', '{"type":"run","run_id":"8a511ac9e64d42f4ad44a1a28cc73295","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"bd6698d8317c","at":0.046,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"85b4f6e026d9","at":0.048,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] vault.md | Vault\nThe vault''s door opens at 8.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] bonus.md | Bonus\nThe yearly bonus is 900 dong.","call":"85b4f6e026d9","at":0.084,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.095,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"bd6698d8317c","at":0.095,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 7, 'token', '{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"0ee3edfaacb1","at":0.096,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"0ee3edfaacb1","at":0.13,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.13,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 1, 'run', '{"type":"run","run_id":"b564e8599f6b42c4a5c2e26be57232af","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the yearly bonus?","call":"98f42a96b4ab","at":0.006,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the yearly bonus?\"}","call":"7a3b9a3a6acf","at":0.007,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] bonus.md | Bonus\nThe yearly bonus is 900 dong.\n\n[2] vault.md | Vault\nThe vault''s door opens at 8.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"7a3b9a3a6acf","at":0.037,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.045,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The yearly bonus is 900 dong [1].","call":"98f42a96b4ab","at":0.045,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 7, 'token', '{"type":"token","content":"The yearly bonus is 900 dong [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"e969ce3df79e","at":0.046,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"e969ce3df79e","at":0.078,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.078,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('b564e8599f6b42c4a5c2e26be57232af', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 1, 'run', '{"type":"run","run_id":"aeda107488334f358733d3be19b06b4e","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_analyst","content":"Chart the loans.","call":"32d29e8a9343","at":0.007,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 3, 'step', '{"type":"step","status":"tool_start","agent":"analyst","tool":"run_python","content":"{\"code\": \"draw_chart(\\\"bar\\\", \\\"Loans\\\", [\\\"May\\\", \\\"June\\\"], {\\\"loans\\\": list(range(3, 5))})\\nprint(\\\"There are 7 loans.\\\")\"}","call":"7946774b9b3e","at":0.015,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 4, 'step', '{"type":"step","status":"tool_end","agent":"analyst","tool":"run_python","content":"[1] run_python | Program output\nThere are 7 loans.\n\nThe chart “Loans” is shown.","call":"7946774b9b3e","at":0.027,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 5, 'step', '{"type":"step","status":"node_end","agent":"analyst","tool":null,"content":"","call":null,"at":0.037,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_analyst","content":"There are 7 loans [1].","call":"32d29e8a9343","at":0.037,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 7, 'token', '{"type":"token","content":"There are 7 loans [1].","agent":"supervisor","author":"analyst"}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"383efceecfed","at":0.039,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"383efceecfed","at":0.07,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.07,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('aeda107488334f358733d3be19b06b4e', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 1, 'run', '{"type":"run","run_id":"87320a9a50e0480fb5e040e366ad3aa2","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"5c9feda9d663","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Close my account.","call":"4d3c65f94d4e","at":0.568,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 12, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"58d75a595e3a","at":0.637,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 13, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.637,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 14, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 1, 'run', '{"type":"run","run_id":"b955ec32fc644c8191d632ac0021ebb0","thread_id":"75d572f32a05416caeae69d1f9fbfb3e"}');
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 5, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 1, 'run', '{"type":"run","run_id":"76053d6cd7394a7686b786d7d8b987d9","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('25b8482c248d4375a8bc06557ba21e56', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Audit me.","call":"e759bdb2defd","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"giang\"}","call":"c7d1c1bf6b9d","at":0.022,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"joint\"}","call":"2610db896fb1","at":0.028,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"No evidence holds 999 dong.","call":"e4cd9673839c","at":0.076,"failed":false,"grade":"FAIL"}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"No evidence holds 999 dong.","call":null,"at":0.076,"failed":false,"grade":"FAIL"}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 11, 'reset', '{"type":"reset","reason":"The check gave FAIL."}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 12, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"9cac9d5b6af3","at":0.077,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is my balance?","call":"dc6556ddd297","at":0.01,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('39a2f99adc674811a93e217029d2a3d5', 1, 'run', '{"type":"run","run_id":"39a2f99adc674811a93e217029d2a3d5","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 1, 'run', '{"type":"run","run_id":"3de8a98048db48f3a39352b19e4e1dc9","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 1, 'run', '{"type":"run","run_id":"f1cf5196fc28445d80e4ba85c2e137ef","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 8, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.601,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 9, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The account is closed [1].","call":"4d3c65f94d4e","at":0.601,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 10, 'token', '{"type":"token","content":"The account is closed [1].","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 1, 'run', '{"type":"run","run_id":"835da9df8af242a7b0c5ceadcb5e8940","thread_id":"rates"}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.047,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"9b452022f312","at":0.047,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 7, 'token', '{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"42a4d0a370dd","at":0.015,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"4c04e1f17c96","at":0.048,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('25b8482c248d4375a8bc06557ba21e56', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"audit","content":"{}","call":"e56beb3ce55c","at":0.02,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"9cac9d5b6af3","at":0.017,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"8b74619d8ed1","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 8, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.027,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 9, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"I cannot confirm the payment.","call":"5c9feda9d663","at":0.027,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 10, 'token', '{"type":"token","content":"I cannot confirm the payment.","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 11, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"58d75a595e3a","at":0.603,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"df890c0ba96c","at":0.087,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.087,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_refunds","content":"Refund me.","call":"87b07ae38ae3","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 5, 'step', '{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.046,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"f14e69b0ee6a","at":0.046,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 7, 'token', '{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 1, 'run', '{"type":"run","run_id":"b0afeb3597c84d8b89dc2c886f587179","thread_id":"442146b82e734ada8fcac23a392debcb"}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 5, 'step', '{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.041,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 6, 'step', '{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The balance is 999 dong [1].","call":"9cac9d5b6af3","at":0.041,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 7, 'token', '{"type":"token","content":"The balance is 999 dong [1].","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_events VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 1, 'run', '{"type":"run","run_id":"0a5ccb3c270e49a6b18172d3c972e965","thread_id":"balance"}');
INSERT INTO public.deskhand_events VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"176d5d670d9c","at":0.023,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 3, 'token', '{"type":"token","content":"Waiting for approval: `close`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 5, 'reset', '{"type":"reset","reason":"The run is cancelled."}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 6, 'token', '{"type":"token","content":"`pay` did not run: the request was cancelled.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 7, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('dcc1285b3b6e401c94e9945b7141e80d', 1, 'run', '{"type":"run","run_id":"dcc1285b3b6e401c94e9945b7141e80d","thread_id":"account"}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 11, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"4579eda0b5c3","at":0.03,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 7, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"close","content":"[1] close\nThe account is closed.","call":"0556d9882406","at":0.591,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('dcc1285b3b6e401c94e9945b7141e80d', 2, 'error', NULL);
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"df890c0ba96c","at":0.049,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"42a4d0a370dd","at":0.023,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 1, 'run', '{"type":"run","run_id":"06f011a7e13c4dbb86b180cf07886c68","thread_id":"bff1fea915314e17afa9323ca2d33bad"}');
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 3, 'step', '{"type":"step","status":"tool_start","agent":"refunds","tool":"draft","content":"","call":"941c4a71ca25","at":0.017,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 4, 'step', '{"type":"step","status":"tool_end","agent":"refunds","tool":"draft","content":"","call":"941c4a71ca25","at":0.017,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 5, 'token', '{"type":"token","content":"Waiting for approval: `human_input`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('06f011a7e13c4dbb86b180cf07886c68', 6, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"f14e69b0ee6a","at":0.006,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"a6e540cd9b12","at":0.007,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 9, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"4c04e1f17c96","at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 10, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 11, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 1, 'run', '{"type":"run","run_id":"0eb467ef9d00430eb5607e3b009d9a67","thread_id":"7c54db1524684213be0cd6a4f7766b1b"}');
INSERT INTO public.deskhand_events VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Giang.","call":"5d92a2b4ed54","at":0.014,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 4, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"2610db896fb1","at":0.03,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 3, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"own\"}","call":"176d5d670d9c","at":0.018,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"dung\"}","call":"1f26cd2d9682","at":0.019,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 7, 'step', '{"type":"step","status":"tool_end","agent":"teller","tool":"pay","content":"Not run: the person declined it. Wrong person.","call":"1f26cd2d9682","at":0.019,"failed":true,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 12, 'step', '{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"4579eda0b5c3","at":0.062,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 13, 'step', '{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.062,"failed":false,"grade":"PASS"}');
INSERT INTO public.deskhand_events VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 14, 'done', NULL);
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 5, 'reset', '{"type":"reset","reason":"The run has resumed."}');
INSERT INTO public.deskhand_events VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 6, 'step', '{"type":"step","status":"tool_start","agent":"teller","tool":"close","content":"{}","call":"0556d9882406","at":0.584,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"9b452022f312","at":0.007,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 3, 'step', '{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"46cfd89c8142","at":0.008,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"46cfd89c8142","at":0.039,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('b955ec32fc644c8191d632ac0021ebb0', 2, 'step', '{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"e1cb62d06929","at":0.007,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('76053d6cd7394a7686b786d7d8b987d9', 4, 'step', '{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"a6e540cd9b12","at":0.037,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('25b8482c248d4375a8bc06557ba21e56', 1, 'run', '{"type":"run","run_id":"25b8482c248d4375a8bc06557ba21e56","thread_id":"a73077980a6c404aab04d47f94760115"}');
INSERT INTO public.deskhand_events VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 3, 'token', '{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO public.deskhand_events VALUES ('b0afeb3597c84d8b89dc2c886f587179', 8, 'step', '{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"e4cd9673839c","at":0.045,"failed":false,"grade":null}');
INSERT INTO public.deskhand_events VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 5, 'token', '{"type":"token","content":"Thank you for waiting. Thank you for waiting. Thank you for waiting.","agent":"supervisor","author":"teller"}');
INSERT INTO public.deskhand_keys VALUES ('809dc52aee5964a1ab47572a7ca2eaab8f674e1faace676658cbf6a314c69588', 'root', 'admin', 'users', '[]', NULL, 1798890126.8306541, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('ad51eac667b8e380ac9413ac58a4ba8c371560984ad47040217913a7ac53c7e3', 'an', 'user', 'users', '["staff"]', NULL, 1798890127.4923968, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('786c8b0c92a8e12f0b7dfe1fb3279e90bccf54a23e27842eabd40e6d4f0d0324', 'chi', 'user', 'users', '[]', NULL, 1798890128.0578096, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('a2f0d4db6a59a4fc9c3106c18cfb821b6f1c38ce4d51a6ca6f34ec453a8a048d', 'mai', 'user', 'users', '["managers"]', NULL, 1798890128.7241101, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('8401dcb0a9331af0c33fcb941f7d41c374787380156804090ee2763ef34f614a', 'shop', 'service', 'service:shop', '["staff", "vip"]', 600, 1798890129.2781465, NULL, NULL);
INSERT INTO public.deskhand_keys VALUES ('76b1ca4d48c54542e1006be3b3b477fc901307e610f087e0d21704a22c969fef', 'former', 'admin', 'users', '[]', NULL, 1798890129.7737858, 1798890130.2239325, NULL);
INSERT INTO public.deskhand_originals VALUES ('dcc55c28bf304e3eb346cca9ebd54e40', '\x23205661756c740a0a546865207661756c74277320646f6f72206f70656e7320617420382e0a', '', 0);
INSERT INTO public.deskhand_originals VALUES ('698334f5ad83458bb6cd949101fb3af7', '\x2320e688bfe8b4b70a0ae688bfe8b4b7e588a9e78e87e698af20372e3225e380820a', '', 0);
INSERT INTO public.deskhand_originals VALUES ('d7db87d802b2484db8b1286fbe4c0c37', '\x23205469e1babf74206b69e1bb876d0a0a4cc3a369207375e1baa574207469e1babf74206b69e1bb876d206cc3a020352c35252e0a', '', 0);
INSERT INTO public.deskhand_originals VALUES ('cdf41afa4c8240b5b2aadf3d39f5ccb4', '\x2320426f6e75730a0a54686520796561726c7920626f6e75732069732039303020646f6e672e0a', '', 0);
INSERT INTO public.deskhand_passages VALUES (1, 'dcc55c28bf304e3eb346cca9ebd54e40', '\xa86023d8386d952c022e3a97906cabda5e01de6ecfaac38449e601911821e5550fc40c01f7e8b23f69f1711e01db48ebef0a7e0ab101fa36d2cb672738a301', 'Vault', '', NULL, 'The vault''s door opens at 8.', 0);
INSERT INTO public.deskhand_passages VALUES (2, '698334f5ad83458bb6cd949101fb3af7', '\x4da286ff440996ae00828f78ceca1750e7016c6f6ffdf61ef41b014093b006baaca782021a8e40d216ea0c1f02fec7c98da7daac8c02bd488acc7dc323f6016f652115e5db99fd01498f47bf7d84b66201792cb8fd5e756365015b6b4066a0d14bcf01f3446e99e1edc23901', '房贷', '', NULL, '房贷利率是 7.2%。', 0);
INSERT INTO public.deskhand_passages VALUES (3, 'd7db87d802b2484db8b1286fbe4c0c37', '\x3ab4511dc98a795900f61dc1a72d6b1e820263bfa4f75be527fc02cb3136c86e268ce901bed57d423737aa990117af4c63de68959701a0998dee9f08548b02d0773f3e3d8f3395028791be5e1ea7a6e70198df465ca64ffaba01d0db991df10e2d01017e224fffdb72911e01', 'Tiết kiệm', '', NULL, 'Lãi suất tiết kiệm là 5,5%.', 0);
INSERT INTO public.deskhand_passages VALUES (4, 'cdf41afa4c8240b5b2aadf3d39f5ccb4', '\x11e616f229a6cec4022e3a97906cabda5e016e0940270d290a6501d2c25d29be47ef1a0127bb008d2354d44d0117c7168cef9b53cf01', 'Bonus', '', NULL, 'The yearly bonus is 900 dong.', 0);
INSERT INTO public.deskhand_rates VALUES ('(''shop'', ''service:shop'', ''李'')', 1798890131.893502, 1);
INSERT INTO public.deskhand_runs VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 'lotus', 'users', 'an', 'rates', NULL, 1798890130.560377, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'up', NULL, 'Lãi suất tiết kiệm?', 'Lãi suất tiết kiệm là 5,5% [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"8a511ac9e64d42f4ad44a1a28cc73295","user_name":"an","status":"completed","question":"Lãi suất tiết kiệm?","attachments":[],"created_at":"2027-01-02T11:42:10.560377Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"5,5%","start":22,"kind":"found","source":1,"place":[22,26],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"d7db87d802b2484db8b1286fbe4c0c37","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":693,"output_tokens":47,"cost":null},"time_response":0.131,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('b564e8599f6b42c4a5c2e26be57232af', 'lotus', 'users', 'an', 'rates', NULL, 1798890130.709032, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', 'down', 'Thiếu năm.', 'What is the yearly bonus?', 'The yearly bonus is 900 dong [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"b564e8599f6b42c4a5c2e26be57232af","user_name":"an","status":"completed","question":"What is the yearly bonus?","attachments":[],"created_at":"2027-01-02T11:42:10.709032Z","answer":"The yearly bonus is 900 dong [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"900 dong","start":20,"kind":"found","source":1,"place":[20,28],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Bonus","location":"bonus.md","excerpt":"The yearly bonus is 900 dong.","request":"","document_id":"cdf41afa4c8240b5b2aadf3d39f5ccb4","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":798,"output_tokens":47,"cost":null},"time_response":0.078,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('aeda107488334f358733d3be19b06b4e', 'lotus', 'users', 'an', 'rates', NULL, 1798890130.806108, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, 'Chart the loans.', 'There are 7 loans [1].', '{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"aeda107488334f358733d3be19b06b4e","user_name":"an","status":"completed","question":"Chart the loans.","attachments":[],"created_at":"2027-01-02T11:42:10.806108Z","answer":"There are 7 loans [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7","start":10,"kind":"given","source":null,"place":null,"sum":""}],"sources":[{"id":1,"kind":"python","title":"Program output","location":"run_python","excerpt":"There are 7 loans.","request":"draw_chart(\"bar\", \"Loans\", [\"May\", \"June\"], {\"loans\": list(range(3, 5))})\nprint(\"There are 7 loans.\")","document_id":null,"url":null}],"charts":[{"id":1,"title":"Loans","url":"/runs/aeda107488334f358733d3be19b06b4e/charts/1"}],"actions":[],"approvals":[],"decisions":[],"specialists":["analyst"],"steps":[],"usage":{"model_calls":4,"input_tokens":1185,"output_tokens":65,"cost":null},"time_response":0.07,"detail":null,"cause":null,"notice":null}', '["<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"640\" height=\"392\" viewBox=\"0 0 640 392\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#24292f\"><title>Loans</title><desc>May, loans: 3; June, loans: 4</desc><style>@media(prefers-color-scheme:dark){.chart text{fill:#e3e6ea}.chart .paper{fill:#1b1e23}.chart .grid{stroke:#353b43}.chart .slice{stroke:#1b1e23}}</style><rect class=\"paper\" width=\"640\" height=\"392\" rx=\"8\" fill=\"#fff\"/><text x=\"20\" y=\"32.0\" text-anchor=\"start\" font-size=\"16\" font-weight=\"600\">Loans</text><path d=\"M20.0 50.0h20\" stroke=\"#3b82d6\" stroke-width=\"10\"></path><text x=\"46\" y=\"54.0\" text-anchor=\"start\">loans</text><line x1=\"35.6\" y1=\"340.0\" x2=\"620\" y2=\"340.0\" stroke=\"#7d8894\" class=\"\"></line><text x=\"27.6\" y=\"344.0\" text-anchor=\"end\">0</text><line x1=\"35.6\" y1=\"275.0\" x2=\"620\" y2=\"275.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"279.0\" text-anchor=\"end\">1</text><line x1=\"35.6\" y1=\"210.0\" x2=\"620\" y2=\"210.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"214.0\" text-anchor=\"end\">2</text><line x1=\"35.6\" y1=\"145.0\" x2=\"620\" y2=\"145.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"149.0\" text-anchor=\"end\">3</text><line x1=\"35.6\" y1=\"80.0\" x2=\"620\" y2=\"80.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"84.0\" text-anchor=\"end\">4</text><rect x=\"154.7\" y=\"145.0\" width=\"54\" height=\"195.0\" rx=\"2\" fill=\"#3b82d6\"><title>May, loans: 3</title></rect><text x=\"181.7\" y=\"137.0\" text-anchor=\"middle\">3</text><rect x=\"446.9\" y=\"80.0\" width=\"54\" height=\"260.0\" rx=\"2\" fill=\"#3b82d6\"><title>June, loans: 4</title></rect><text x=\"473.9\" y=\"72.0\" text-anchor=\"middle\">4</text><text x=\"181.7\" y=\"372.0\" text-anchor=\"middle\">May</text><text x=\"473.9\" y=\"372.0\" text-anchor=\"middle\">June</text></svg>"]', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 'lotus', 'users', 'an', 'account', NULL, 1798890130.930241, false, true, 'cancelled', 2, NULL, 0, 7, NULL, NULL, NULL, NULL, 'Pay Dung.', '`pay` did not run: the request was cancelled.', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"3de8a98048db48f3a39352b19e4e1dc9","user_name":"an","status":"cancelled","question":"Pay Dung.","attachments":[],"created_at":"2027-01-02T11:42:10.930241Z","answer":"`pay` did not run: the request was cancelled.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"expired"}],"approvals":[],"decisions":[{"id":"b7dd85c8cd544a888b3e7cf04c9cb5d7","run_id":"3de8a98048db48f3a39352b19e4e1dc9","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:42:10.948937Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":"2027-01-02T11:42:11.574554Z","note":null,"outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":393,"output_tokens":40,"cost":null},"time_response":0.015,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 'lotus', 'users', 'an', 'account', NULL, 1798890130.956941, false, true, 'completed', 2, NULL, 0, 14, 'PASS', 'answered', NULL, NULL, 'Close my account.', 'The account is closed [1].', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"f1cf5196fc28445d80e4ba85c2e137ef","user_name":"an","status":"completed","question":"Close my account.","attachments":[],"created_at":"2027-01-02T11:42:10.956941Z","answer":"The account is closed [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[{"id":1,"kind":"function","title":"close","location":"close","excerpt":"The account is closed.","request":"{}","document_id":null,"url":null}],"charts":[],"actions":[{"tool":"close","arguments":{},"outcome":"done"}],"approvals":[],"decisions":[{"id":"0556d98824064aadb601b610d91a6dd0","run_id":"f1cf5196fc28445d80e4ba85c2e137ef","agent":"teller","tool":"close","arguments":{},"user_id":"an","user_name":"an","by":"managers","requested_at":"2027-01-02T11:42:11.536831Z","expires_at":null,"status":"approved","decided_by":"mai","decided_by_name":"mai","decided_in":"users","decided_at":"2027-01-02T11:42:11.593456Z","note":"Đồng ý.","outcome":"done"}],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":886,"output_tokens":65,"cost":null},"time_response":0.639,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 'lotus', 'users', 'an', 'account', NULL, 1798890130.901233, false, true, 'completed', 2, NULL, 0, 14, 'PASS', 'answered', NULL, NULL, 'Pay Dung.', 'I cannot confirm the payment.', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"87320a9a50e0480fb5e040e366ad3aa2","user_name":"an","status":"completed","question":"Pay Dung.","attachments":[],"created_at":"2027-01-02T11:42:10.901233Z","answer":"I cannot confirm the payment.","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"rejected"}],"approvals":[],"decisions":[{"id":"1f26cd2d96824575b8eccc1d4b51846f","run_id":"87320a9a50e0480fb5e040e366ad3aa2","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:42:10.920193Z","expires_at":null,"status":"rejected","decided_by":"an","decided_by_name":"an","decided_in":"users","decided_at":"2027-01-02T11:42:11.554296Z","note":"Wrong person.","outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":856,"output_tokens":65,"cost":null},"time_response":0.063,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '["staff"]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 'lotus', 'service:shop', '李', 'rates', 'once', 1798890131.890771, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, '房贷利率是多少？', '房贷利率是 7.2% [1].', '{"thread_id":"rates","user_id":"李","channel":"app","channel_id":null,"session_id":null,"run_id":"835da9df8af242a7b0c5ceadcb5e8940","user_name":"","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:11.890771Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"698334f5ad83458bb6cd949101fb3af7","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":561,"output_tokens":43,"cost":null},"time_response":0.087,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('dcc1285b3b6e401c94e9945b7141e80d', 'lotus', 'users', 'an', 'account', NULL, 1798890131.616817, false, true, 'failed', 1, NULL, 0, 2, NULL, NULL, NULL, NULL, 'Fail.', '', '{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"dcc1285b3b6e401c94e9945b7141e80d","user_name":"an","status":"failed","question":"Fail.","attachments":[],"created_at":"2027-01-02T11:42:11.616817Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.007,"detail":"openai-compatible:scripted refused the request (HTTP 400: refused); check that the model supports tools and the LLM_ settings.","cause":"model_failed","notice":"The language model is not working just now. If this goes on, tell your administrator."}', 'null', NULL, NULL, '["staff"]', 'model_failed', NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('06f011a7e13c4dbb86b180cf07886c68', 'lotus', 'users', 'chi', 'bff1fea915314e17afa9323ca2d33bad', NULL, 1798890132.247175, false, true, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Refund me.', 'Waiting for approval: `human_input`.', '{"thread_id":"bff1fea915314e17afa9323ca2d33bad","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"06f011a7e13c4dbb86b180cf07886c68","user_name":"chi","status":"waiting","question":"Refund me.","attachments":[],"created_at":"2027-01-02T11:42:12.247175Z","answer":"Waiting for approval: `human_input`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"5121330e66af4370966a2c51070c6cf0","run_id":"06f011a7e13c4dbb86b180cf07886c68","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.266823Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["refunds"],"steps":[],"usage":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null},"time_response":0.019,"detail":null,"cause":null,"notice":null}', 'null', '{"version":1,"run_id":"06f011a7e13c4dbb86b180cf07886c68","thread_id":"bff1fea915314e17afa9323ca2d33bad","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Refund me.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_refunds","arguments":{"task":"Refund me.","final":true},"bound":{},"id":"700b4a309","key":"87b07ae38ae347ea9c184b03e7f906fe","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"refunds","rounds":[{"prompt":"Refund me.","query":"Refund me.","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":{"id":"5121330e66af4370966a2c51070c6cf0","run_id":"06f011a7e13c4dbb86b180cf07886c68","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.266823Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":{"context":{"version":2,"state":{"store_type":"in_memory","state_type":"DictState","state_module":"workflows.context.state_store","state_data":{"_data":{"amount":"75"}}},"is_running":true,"workers":{"draft":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]},"send":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]}},"stream_seq":0,"work_item_seq":2,"invocation_seq":1,"deliveries":[],"streams":{},"collection_release_states":{},"elapsed_alive":0.0010633468627929688,"last_alive_stamp":1798890132.2656987,"journal_seq":5},"asked":["{\"__is_pydantic\": true, \"value\": {\"letter\": \"We will refund you\"}, \"qualified_name\": \"TOOLS_MODULE.Review\"}"]}}],"raw":{"parts":[{"tool_name":"handoff_to_refunds","args":{"task":"Refund me.","final":true},"tool_call_id":"700b4a309","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.255054Z","request_timestamp":"2027-01-02T11:42:12.250367Z","duration":"PT0.005686S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null},"usage_by_model":{"scripted":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null}},"cause":null,"seconds":0.019,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('76053d6cd7394a7686b786d7d8b987d9', 'lotus', 'users', 'chi', 'balance', NULL, 1798890132.289613, false, true, 'completed', 1, NULL, 0, 11, 'PASS', 'answered', NULL, NULL, 'Lãi suất tiết kiệm?', 'Lãi suất tiết kiệm là 5,5% [1].', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"76053d6cd7394a7686b786d7d8b987d9","user_name":"chi","status":"completed","question":"Lãi suất tiết kiệm?","attachments":[],"created_at":"2027-01-02T11:42:12.289613Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"5,5%","start":22,"kind":"found","source":1,"place":[22,26],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"d7db87d802b2484db8b1286fbe4c0c37","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":652,"output_tokens":47,"cost":null},"time_response":0.081,"detail":null,"cause":null,"notice":null}', 'null', NULL, NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 'lotus', 'users', 'chi', '7c54db1524684213be0cd6a4f7766b1b', NULL, 1798890132.394859, false, true, 'running', 1, '5dca45d3f88e404abb270705df6851b1', 0, 6, NULL, NULL, NULL, NULL, 'Pay Giang.', '', '{"thread_id":"7c54db1524684213be0cd6a4f7766b1b","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"0eb467ef9d00430eb5607e3b009d9a67","user_name":"chi","status":"running","question":"Pay Giang.","attachments":[],"created_at":"2027-01-02T11:42:12.394859Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[{"id":"c7d1c1bf6b9d44b4a1dee76a2b350f60","run_id":"0eb467ef9d00430eb5607e3b009d9a67","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.417747Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:12.449711Z","note":null,"outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"time_response":0.02,"detail":null,"cause":null,"notice":null}', 'null', '{"version":1,"run_id":"0eb467ef9d00430eb5607e3b009d9a67","thread_id":"7c54db1524684213be0cd6a4f7766b1b","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Giang.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Giang.","final":true},"bound":{},"id":"3ae8f762e","key":"5d92a2b4ed5445deb1981c8357a386d2","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Giang.","query":"Pay Giang.","prefetched":[],"text":"","calls":[{"tool":"pay","arguments":{"to":"giang"},"bound":{},"id":"c10852a65","key":"c7d1c1bf6b9d44b4a1dee76a2b350f60","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"c7d1c1bf6b9d44b4a1dee76a2b350f60","run_id":"0eb467ef9d00430eb5607e3b009d9a67","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.417747Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:12.449711Z","note":null,"outcome":null},"started":true,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"pay","args":{"to":"giang"},"tool_call_id":"c10852a65","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.416329Z","request_timestamp":"2027-01-02T11:42:12.413245Z","duration":"PT0.003619S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Giang.","final":true},"tool_call_id":"3ae8f762e","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.409729Z","request_timestamp":"2027-01-02T11:42:12.401420Z","duration":"PT0.009224S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.022,"routed":false,"cut_short":false,"calls_under_way":1,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('b955ec32fc644c8191d632ac0021ebb0', 'lotus', 'users', 'chi', '75d572f32a05416caeae69d1f9fbfb3e', NULL, 1798890132.200052, false, true, 'waiting', 1, NULL, 0, 6, NULL, NULL, NULL, NULL, 'Pay Binh.', 'Waiting for approval: `pay`.', '{"thread_id":"75d572f32a05416caeae69d1f9fbfb3e","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"b955ec32fc644c8191d632ac0021ebb0","user_name":"chi","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:12.200052Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"974bcaa1720143ef8ce3445131570916","run_id":"b955ec32fc644c8191d632ac0021ebb0","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.218560Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null},"time_response":0.025,"detail":null,"cause":null,"notice":null}', 'null', '{"version":1,"run_id":"b955ec32fc644c8191d632ac0021ebb0","thread_id":"75d572f32a05416caeae69d1f9fbfb3e","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"08f46d4e1","key":"e1cb62d0692949b38751795ae7f9deff","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"af82105d4","key":"42a4d0a370dd4abc975862c637ea1984","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"d052a3dcc","key":"974bcaa1720143ef8ce3445131570916","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"974bcaa1720143ef8ce3445131570916","run_id":"b955ec32fc644c8191d632ac0021ebb0","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:12.218560Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"af82105d4","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"d052a3dcc","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.216081Z","request_timestamp":"2027-01-02T11:42:12.212211Z","duration":"PT0.004404S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"08f46d4e1","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.207111Z","request_timestamp":"2027-01-02T11:42:12.203346Z","duration":"PT0.005154S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null}},"cause":null,"seconds":0.025,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('25b8482c248d4375a8bc06557ba21e56', 'lotus', 'users', 'chi', 'a73077980a6c404aab04d47f94760115', NULL, 1798890132.3837, false, true, 'running', 0, '5dca45d3f88e404abb270705df6851b1', 0, 3, NULL, NULL, NULL, NULL, 'Audit me.', '', '{"thread_id":"a73077980a6c404aab04d47f94760115","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"25b8482c248d4375a8bc06557ba21e56","user_name":"chi","status":"running","question":"Audit me.","attachments":[],"created_at":"2027-01-02T11:42:12.383700Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}', NULL, '{"version":1,"run_id":"25b8482c248d4375a8bc06557ba21e56","thread_id":"a73077980a6c404aab04d47f94760115","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Audit me.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Audit me.","final":true},"bound":{},"id":"34f20c480","key":"e759bdb2defd45edbc45679329aee0f9","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Audit me.","query":"Audit me.","prefetched":[],"text":"","calls":[{"tool":"audit","arguments":{},"bound":{"key":"e56beb3ce55c45a394d72cf7876df4c9"},"id":"261c4eaf1","key":"e56beb3ce55c45a394d72cf7876df4c9","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"audit","args":{},"tool_call_id":"261c4eaf1","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.403551Z","request_timestamp":"2027-01-02T11:42:12.396312Z","duration":"PT0.007895S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Audit me.","final":true},"tool_call_id":"34f20c480","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.392315Z","request_timestamp":"2027-01-02T11:42:12.387842Z","duration":"PT0.004999S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.021,"routed":false,"cut_short":false,"calls_under_way":1,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('0a5ccb3c270e49a6b18172d3c972e965', 'lotus', 'users', 'chi', 'balance', NULL, 1798890132.600038, false, true, 'running', 0, '5dca45d3f88e404abb270705df6851b1', 0, 5, NULL, NULL, NULL, NULL, 'What is my balance?', '', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"0a5ccb3c270e49a6b18172d3c972e965","user_name":"chi","status":"running","question":"What is my balance?","attachments":[],"created_at":"2027-01-02T11:42:12.600038Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}', NULL, '{"version":1,"run_id":"0a5ccb3c270e49a6b18172d3c972e965","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[{"question":"Lãi suất tiết kiệm?","answer":"Lãi suất tiết kiệm là 5,5%.","passed":true,"topic":"Tiết kiệm","sources":[{"location":"tiết kiệm.md","code":"","document_id":"d7db87d802b2484db8b1286fbe4c0c37"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"What is my balance?","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is my balance?","final":true},"bound":{},"id":"c5c4c68d8","key":"dc6556ddd2974d81b5e2607a9fc90274","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is my balance?","query":"What is my balance?","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"own"},"bound":{},"id":"3569711c6","key":"176d5d670d9c44b188915a82b2fbe3f2","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"own"},"tool_call_id":"3569711c6","part_kind":"tool-call"}],"usage":{"input_tokens":178,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.642815Z","request_timestamp":"2027-01-02T11:42:12.640317Z","duration":"PT0.003003S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false},{"prompt":"","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is my balance?","final":true},"tool_call_id":"c5c4c68d8","part_kind":"tool-call"}],"usage":{"input_tokens":250,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.634862Z","request_timestamp":"2027-01-02T11:42:12.631270Z","duration":"PT0.004143S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"own\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":428,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":428,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.023,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('b0afeb3597c84d8b89dc2c886f587179', 'lotus', 'users', 'chi', '442146b82e734ada8fcac23a392debcb', NULL, 1798890132.504101, false, true, 'running', 0, '5dca45d3f88e404abb270705df6851b1', 0, 12, NULL, NULL, NULL, NULL, 'What is the joint balance?', '', '{"thread_id":"442146b82e734ada8fcac23a392debcb","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"b0afeb3597c84d8b89dc2c886f587179","user_name":"chi","status":"running","question":"What is the joint balance?","attachments":[],"created_at":"2027-01-02T11:42:12.504101Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}', NULL, '{"version":1,"run_id":"b0afeb3597c84d8b89dc2c886f587179","thread_id":"442146b82e734ada8fcac23a392debcb","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"What is the joint balance?","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is the joint balance?","final":true},"bound":{},"id":"bc4b27f43","key":"9cac9d5b6af3436bae54245f117ed7e0","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is the joint balance?","query":"What is the joint balance?","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"joint"},"bound":{},"id":"3102a1b44","key":"2610db896fb14db0b9648d69a1e00df5","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"joint"},"tool_call_id":"3102a1b44","part_kind":"tool-call"}],"usage":{"input_tokens":180,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.531058Z","request_timestamp":"2027-01-02T11:42:12.526662Z","duration":"PT0.008089S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false},{"prompt":"","query":"","prefetched":[],"text":"The balance is 999 dong [1].","calls":[],"raw":{"parts":[{"content":"The balance is 999 dong [1].","part_kind":"text"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":6,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.546874Z","request_timestamp":"2027-01-02T11:42:12.543815Z","duration":"PT0.003905S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"stop"},"provider_response_id":"reply","finish_reason":"stop","state":"complete"},"stopped":false},{"prompt":"That answer did not pass the check. No evidence holds 999 dong.\n\nNot supported:\n- The balance is 999 dong [1].\n\nWrite the whole answer again, without mentioning this check. If the evidence lacks it, say so.","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is the joint balance?","final":true},"tool_call_id":"bc4b27f43","part_kind":"tool-call"}],"usage":{"input_tokens":184,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:12.523256Z","request_timestamp":"2027-01-02T11:42:12.515669Z","duration":"PT0.008183S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:35069/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"joint\"}","document_id":null,"url":null}],"charts":[],"drafts":[{"author":"teller","text":"The balance is 999 dong [1].","verdict":"FAIL","outcome":"answered","reason":"No evidence holds 999 dong.","query":"","unverified":["999 dong"],"unsupported":["The balance is 999 dong [1]."],"proofs":[],"retry":true,"error":"","stopped":false,"withheld":false}],"usage":{"model_calls":4,"input_tokens":865,"output_tokens":66,"cost":null},"usage_by_model":{"scripted":{"model_calls":4,"input_tokens":865,"output_tokens":66,"cost":null}},"cause":null,"seconds":0.077,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_runs VALUES ('39a2f99adc674811a93e217029d2a3d5', 'lotus', 'users', 'chi', 'balance', NULL, 1798890132.665485, false, true, 'running', 0, 'behind', 0, 1, NULL, NULL, NULL, NULL, 'Thanks!', '', '{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"39a2f99adc674811a93e217029d2a3d5","user_name":"chi","status":"running","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:12.665485Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}', NULL, '{"version":1,"run_id":"39a2f99adc674811a93e217029d2a3d5","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Thanks!","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"usage_by_model":{},"cause":null,"seconds":0.0,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}', NULL, '[]', NULL, NULL, NULL);
INSERT INTO public.deskhand_segments VALUES (0, '615f0fcc79224190aad0ea3bff39787e');
INSERT INTO public.deskhand_sources VALUES ('INTERNAL_KEY', 'lotus', '64240aaae454a392', NULL, NULL, 1798890125.51083, NULL, 1798890126.092354, '{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO public.deskhand_sources VALUES ('DOCS_KEY', 'lotus', 'ef068e657a8b5b7c', NULL, NULL, 1798890125.510829, NULL, 1798890126.141385, '{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO public.deskhand_usage VALUES ('aeda107488334f358733d3be19b06b4e', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.07, 1185, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('aeda107488334f358733d3be19b06b4e', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.07, 1185, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', 'up', 0.131, 693, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('8a511ac9e64d42f4ad44a1a28cc73295', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', 'up', 0.131, 693, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('b564e8599f6b42c4a5c2e26be57232af', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', 'down', 0.078, 798, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('b564e8599f6b42c4a5c2e26be57232af', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', 'down', 0.078, 798, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('3de8a98048db48f3a39352b19e4e1dc9', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'cancelled', NULL, NULL, NULL, 0.015, 393, 40, NULL);
INSERT INTO public.deskhand_usage VALUES ('3de8a98048db48f3a39352b19e4e1dc9', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'cancelled', NULL, NULL, NULL, 0.015, 393, 40, NULL);
INSERT INTO public.deskhand_usage VALUES ('87320a9a50e0480fb5e040e366ad3aa2', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.063, 856, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('87320a9a50e0480fb5e040e366ad3aa2', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.063, 856, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.639, 886, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('f1cf5196fc28445d80e4ba85c2e137ef', 'scripted', 'lotus', '2027-01-02', 'users', 'an', 'an', 'completed', 'PASS', 'answered', NULL, 0.639, 886, 65, NULL);
INSERT INTO public.deskhand_usage VALUES ('dcc1285b3b6e401c94e9945b7141e80d', '', 'lotus', '2027-01-02', 'users', 'an', 'an', 'failed', NULL, NULL, NULL, 0.007, 0, 0, NULL);
INSERT INTO public.deskhand_usage VALUES ('835da9df8af242a7b0c5ceadcb5e8940', '', 'lotus', '2027-01-02', 'service:shop', '李', '', 'completed', 'PASS', 'answered', NULL, 0.087, 561, 43, NULL);
INSERT INTO public.deskhand_usage VALUES ('835da9df8af242a7b0c5ceadcb5e8940', 'scripted', 'lotus', '2027-01-02', 'service:shop', '李', '', 'completed', 'PASS', 'answered', NULL, 0.087, 561, 43, NULL);
INSERT INTO public.deskhand_usage VALUES ('b955ec32fc644c8191d632ac0021ebb0', '', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.025, 374, 60, NULL);
INSERT INTO public.deskhand_usage VALUES ('b955ec32fc644c8191d632ac0021ebb0', 'scripted', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.025, 374, 60, NULL);
INSERT INTO public.deskhand_usage VALUES ('06f011a7e13c4dbb86b180cf07886c68', '', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.019, 189, 20, NULL);
INSERT INTO public.deskhand_usage VALUES ('06f011a7e13c4dbb86b180cf07886c68', 'scripted', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.019, 189, 20, NULL);
INSERT INTO public.deskhand_usage VALUES ('76053d6cd7394a7686b786d7d8b987d9', '', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'completed', 'PASS', 'answered', NULL, 0.081, 652, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('76053d6cd7394a7686b786d7d8b987d9', 'scripted', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'completed', 'PASS', 'answered', NULL, 0.081, 652, 47, NULL);
INSERT INTO public.deskhand_usage VALUES ('0eb467ef9d00430eb5607e3b009d9a67', '', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.02, 374, 40, NULL);
INSERT INTO public.deskhand_usage VALUES ('0eb467ef9d00430eb5607e3b009d9a67', 'scripted', 'lotus', '2027-01-02', 'users', 'chi', 'chi', 'waiting', NULL, NULL, NULL, 0.02, 374, 40, NULL);
INSERT INTO public.deskhand_vectors VALUES (1, 'openai-compatible:scripted', 5, '{0.09950371,0,0,0,0.99503714}');
INSERT INTO public.deskhand_vectors VALUES (2, 'openai-compatible:scripted', 5, '{0.09950371,0,0.99503714,0,0}');
INSERT INTO public.deskhand_vectors VALUES (3, 'openai-compatible:scripted', 5, '{0.09950371,0.99503714,0,0,0}');
INSERT INTO public.deskhand_vectors VALUES (4, 'openai-compatible:scripted', 5, '{0.09950371,0,0,0.99503714,0}');
INSERT INTO public.deskhand_version VALUES ('0009');
INSERT INTO public.deskhand_workers VALUES ('5dca45d3f88e404abb270705df6851b1', true, 1798890132.3236, 'lotus');
SELECT pg_catalog.setval('public.deskhand_passages_id_seq', 4, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.deskhand_allowances
    ADD CONSTRAINT deskhand_allowances_pkey PRIMARY KEY (team, day, who);
ALTER TABLE ONLY public.deskhand_answers
    ADD CONSTRAINT deskhand_answers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_approvals
    ADD CONSTRAINT deskhand_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_attachments
    ADD CONSTRAINT deskhand_attachments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_deliveries
    ADD CONSTRAINT deskhand_deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_documents
    ADD CONSTRAINT deskhand_documents_place UNIQUE (team, collection, folder, name);
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_pkey PRIMARY KEY (run_id, id);
ALTER TABLE ONLY public.deskhand_handovers
    ADD CONSTRAINT deskhand_handovers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_keys
    ADD CONSTRAINT deskhand_keys_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id, ticket, part);
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_presence
    ADD CONSTRAINT deskhand_presence_pkey PRIMARY KEY (team, realm, user_id);
ALTER TABLE ONLY public.deskhand_rates
    ADD CONSTRAINT deskhand_rates_pkey PRIMARY KEY (caller);
ALTER TABLE ONLY public.deskhand_runs
    ADD CONSTRAINT deskhand_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.deskhand_secrets
    ADD CONSTRAINT deskhand_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.deskhand_segments
    ADD CONSTRAINT deskhand_segments_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.deskhand_source_notes
    ADD CONSTRAINT deskhand_source_notes_pkey PRIMARY KEY (source, key);
ALTER TABLE ONLY public.deskhand_sources
    ADD CONSTRAINT deskhand_sources_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_pkey PRIMARY KEY (document_id);
ALTER TABLE ONLY public.deskhand_usage
    ADD CONSTRAINT deskhand_usage_pkey PRIMARY KEY (run_id, model);
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_pkey PRIMARY KEY (passage_id);
ALTER TABLE ONLY public.deskhand_version
    ADD CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deskhand_workers
    ADD CONSTRAINT deskhand_workers_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX deskhand_approvals_announce ON public.deskhand_approvals USING btree (announce_at);
CREATE INDEX deskhand_approvals_run ON public.deskhand_approvals USING btree (run_id);
CREATE INDEX deskhand_approvals_status ON public.deskhand_approvals USING btree (status, expires_at);
CREATE INDEX deskhand_attachments_thread ON public.deskhand_attachments USING btree (realm, user_id, thread_id);
CREATE INDEX deskhand_deliveries_due ON public.deskhand_deliveries USING btree (changes);
CREATE INDEX deskhand_deliveries_held ON public.deskhand_deliveries USING btree (held_until);
CREATE INDEX deskhand_deliveries_run ON public.deskhand_deliveries USING btree (run_id);
CREATE INDEX deskhand_handovers_thread ON public.deskhand_handovers USING btree (team, realm, user_id, thread_id);
CREATE INDEX deskhand_hnsw_6f2fce27018cec08 ON public.deskhand_vectors USING hnsw (((vector)::public.halfvec(5)) public.halfvec_ip_ops) WHERE ((model = 'openai-compatible:scripted'::text) AND (dimensions = 5));
CREATE INDEX deskhand_runs_age ON public.deskhand_runs USING btree (created_at);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON public.deskhand_runs USING btree (team, realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_status ON public.deskhand_runs USING btree (status, worker);
CREATE INDEX deskhand_runs_thread ON public.deskhand_runs USING btree (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_runs_unfinished ON public.deskhand_runs USING btree (status, realm, user_id, thread_id);
CREATE INDEX deskhand_usage_day ON public.deskhand_usage USING btree (team, day, model, realm, user_id);
CREATE INDEX ix_deskhand_answers_team ON public.deskhand_answers USING btree (team);
CREATE INDEX ix_deskhand_passages_document_id ON public.deskhand_passages USING btree (document_id);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_attachments
    ADD CONSTRAINT deskhand_attachments_id_fkey FOREIGN KEY (id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_deliveries
    ADD CONSTRAINT deskhand_deliveries_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_events
    ADD CONSTRAINT deskhand_events_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_handovers
    ADD CONSTRAINT deskhand_handovers_id_fkey FOREIGN KEY (id) REFERENCES public.deskhand_runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_originals
    ADD CONSTRAINT deskhand_originals_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_passages
    ADD CONSTRAINT deskhand_passages_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_source_notes
    ADD CONSTRAINT deskhand_source_notes_source_fkey FOREIGN KEY (source) REFERENCES public.deskhand_sources(key) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_uploads
    ADD CONSTRAINT deskhand_uploads_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.deskhand_documents(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deskhand_vectors
    ADD CONSTRAINT deskhand_vectors_passage_id_fkey FOREIGN KEY (passage_id) REFERENCES public.deskhand_passages(id) ON DELETE CASCADE;
